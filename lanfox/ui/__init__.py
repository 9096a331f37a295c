"""The faces: they draw what `app` holds, and pass on actions."""
