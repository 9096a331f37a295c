"""What a person can see and do, with no drawing. The faces draw it, and pass on their actions."""
