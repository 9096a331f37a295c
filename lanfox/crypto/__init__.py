"""The group, ElGamal, proofs, commitments and signatures. protocol/cryptography.md specifies them."""
