-- Runs a file whose systems and observers replace those of its last good run.
local ffi = require 'ffi'
local callbacks = require 'gatun.callbacks'

local function uninstall(behaviours)
  for i = #behaviours, 1, -1 do behaviours[i].uninstall() end
end

local function install(behaviours)
  for _, behaviour in ipairs(behaviours) do behaviour.install() end
end

local function swap(old, run)
  uninstall(old)
  local succeeded, problem = xpcall(function()
    install(run.behaviours)
    for _, setup in ipairs(run.setups) do setup() end
  end, callbacks.describe)
  if not succeeded then
    uninstall(run.behaviours)
    install(old)
  end
  return succeeded, problem
end

local function finish(succeeded, problem)
  -- A callback runs on the coroutine that last used the FFI, which must not be one that has ended.
  ffi.sizeof('int')
  if not succeeded then error(problem, 0) end
end

local script = {}

function script.run_code(code)
  local chunk, problem = loadstring(code, '=code', 't')
  if not chunk then error(problem, 0) end
  finish(xpcall(chunk, callbacks.describe))
end

function script.run_file(world, path)
  local old = world.scripts[path]
  local run = { behaviours = {}, setups = {}, is_first = old == nil }
  local chunk, problem = loadfile(path, 't')
  local succeeded = chunk ~= nil
  if succeeded then
    local outer = world.loading
    world.loading = run
    succeeded, problem = xpcall(chunk, callbacks.describe, world)
    world.loading = outer
  end
  if succeeded then succeeded, problem = swap(old or {}, run) end
  finish(succeeded, problem)
  world.scripts[path] = run.behaviours
end

return script
