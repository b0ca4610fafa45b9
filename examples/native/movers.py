"""Python hosts Gatun through ctypes, and changes a column in place: python3 movers.py DIST"""
import ctypes as c
import faulthandler
import pathlib
import sys

# Before the JVM starts, or faulthandler takes the signals that the JVM needs.
faulthandler.enable()

gatun = c.CDLL(str(next(pathlib.Path(sys.argv[1], "lib").glob("libgatun.*"))))
gatun.gatun_error.restype = c.c_char_p


class Value(c.Structure):
    _fields_ = [("component", c.c_uint32), ("data", c.c_void_p), ("size", c.c_size_t)]


class Chunk(c.Structure):
    _fields_ = [("count", c.c_size_t), ("entities", c.POINTER(c.c_uint64)),
                ("columns", c.POINTER(c.c_void_p)), ("versions", c.c_void_p),
                ("id", c.c_uint64), ("slab", c.c_uint64)]


def call(name, *arguments):
    if getattr(gatun, "gatun_" + name)(*arguments) != 0:
        raise RuntimeError(gatun.gatun_error().decode())


WRITE = 2
world, height, query = c.c_void_p(), c.c_uint32(), c.c_void_p()
call("world_create", None, c.byref(world))
call("define", world, b"Height", b"double metres;", 0, c.byref(height))

heights = (c.c_double * 1000)(*range(1000))
entities = (c.c_uint64 * 1000)()
value = Value(height, c.addressof(heights), c.sizeof(heights))
call("spawn_many", world, c.c_size_t(1000), c.byref(value), c.c_size_t(1), entities)

call("query_create", world, (c.c_uint32 * 2)(height, WRITE), c.c_size_t(1), c.byref(query))
chunks, count = c.POINTER(Chunk)(), c.c_size_t()
call("query_begin", query, c.byref(chunks), c.byref(count))
for chunk in chunks[:count.value]:
    column = (c.c_double * chunk.count).from_address(chunk.columns[0])
    column[:] = [2 * metres for metres in column]
call("query_end", query)

metres = c.c_double()
call("get", world, c.c_uint64(entities[999]), height, c.byref(metres), c.c_size_t(8))
print(metres.value)
try:
    call("define", world, b"Slip", b"float x, y z;", 0, c.byref(height))
except RuntimeError as error:
    print(str(error).split(". ")[0])
call("world_close", world)

# Output:
# | 1998.0
# | E905: The fields of Slip, line 1, column 12: expected ";" and found "z"
