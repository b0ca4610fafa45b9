-- Runs Lua functions for the world. LuaJIT allows few callbacks, so all share one of each kind.
local ffi = require 'ffi'
local abi = require 'gatun.abi'

local callbacks = {}

local registered, last_key = {}, 0

--- Returns the user pointer of a function, which fails by raising an error or returning a message.
function callbacks.register(action)
  last_key = last_key + 1
  registered[last_key] = action
  return ffi.cast('void *', last_key)
end

local function key_of(user)
  return tonumber(ffi.cast('uintptr_t', user))
end

function callbacks.replace(user, action)
  registered[key_of(user)] = action
end

function callbacks.forget(user)
  registered[key_of(user)] = nil
end

--- Adds the traceback to whatever was raised.
function callbacks.describe(problem)
  local printable, text = pcall(tostring, problem)
  return debug.traceback(printable and type(text) == 'string' and text or 'an error that has no text', 2)
end

-- An error that leaves a callback kills the process, and so does a result that is no number.
local function dispatch(user, ...)
  local succeeded, problem = xpcall(registered[key_of(user)], callbacks.describe, ...)
  if succeeded and problem == nil then return 0 end
  local reported, status = pcall(abi.try, 'fail', type(problem) == 'string' and problem or 'Lua failed')
  return reported and status or 906
end

callbacks.system = ffi.cast('gatun_system_fn', function(run, user)
  return dispatch(user, run)
end)

callbacks.observer = ffi.cast('gatun_observer_fn', function(_, entity, value, user)
  return dispatch(user, entity, value)
end)

return callbacks
