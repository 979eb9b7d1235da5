-- Serves the protocol of process.go. The arguments are the rule and swarm.lua.
local ffi = require("ffi")
ffi.cdef("typedef struct { long sec, nsec; } moment; int clock_gettime(int, moment *);")
local MONOTONIC, moment = ffi.os == "OSX" and 6 or 1, ffi.new("moment")

local function now()
  ffi.C.clock_gettime(MONOTONIC, moment)
  return tonumber(moment.sec) * 1e9 + tonumber(moment.nsec)
end

rule = dofile(arg[1])
local swarm = dofile(arg[2])
local count, dt = io.read("*n", "*n")
for _ = 1, count do swarm.add(io.read("*n", "*n", "*n", "*n", "*n", "*n", "*n")) end

for ticks in function() return io.read("*n") end do
  for _ = 1, ticks do
    local began = now()
    swarm.tick(dt)
    io.write(string.format("%d\n", now() - began))
  end
  for i = 1, ticks == 0 and count or 0 do
    io.write(string.format("%.9g %.9g %.9g %.9g %.9g %.9g %.9g\n", swarm.get(i)))
  end
  io.flush()
end
