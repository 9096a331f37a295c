"""The unit of work: the CPU time of one bare scalar multiplication."""

from os import urandom
from time import process_time

from btclib_secp256k1 import ffi, lib
from btclib_secp256k1.context import ctx


def multiplication(times=2000):
    """In seconds: libsecp256k1's fastest call for a point without tables, with no wrapper around it."""
    point, scalars = ffi.new("secp256k1_pubkey *"), [urandom(32) for _ in range(times)]
    lib.secp256k1_ec_pubkey_create(ctx, point, urandom(32))
    multiply, began = lib.secp256k1_ec_pubkey_tweak_mul, process_time()
    for scalar in scalars:
        multiply(ctx, point, scalar)
    return (process_time() - began) / times
