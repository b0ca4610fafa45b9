-- Gatun for LuaJIT: components and systems that work on a world's memory in place.
local abi = require 'gatun.abi'
local script = require 'gatun.script'
local World = require 'gatun.world'

local gatun = {}

--- Starts the JVM with class_path, java_home and jvm_options. Without it, the first call does.
gatun.start = abi.start

local hosted

--- Makes a host's world (a gatun_world pointer, as light userdata) the one that world() returns.
function gatun.attach(handle)
  hosted = World.wrap(handle)
  return hosted
end

--- Returns a new world, with the options threads, seed and memory_budget.
gatun.create_world = World.create

--- Returns the world whose run_script is running, or the host's world, or else a new one.
function gatun.world(options)
  return script.world or hosted or World.create(options)
end

return gatun
