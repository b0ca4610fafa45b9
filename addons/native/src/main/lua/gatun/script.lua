-- Runs a file whose systems and observers replace those of its last good run.
local ffi = require 'ffi'
local callbacks = require 'gatun.callbacks'

local function uninstall(behaviours, spared)
  for i = #behaviours, 1, -1 do
    if not spared[behaviours[i]] then behaviours[i]:uninstall() end
  end
end

local function install(behaviours, spared)
  for _, behaviour in ipairs(behaviours) do
    if not spared[behaviour] then behaviour:install() end
  end
end

local function systems_of(behaviours)
  local systems = {}
  for _, behaviour in ipairs(behaviours) do
    if behaviour.signature and not behaviour.is_cancelled then systems[#systems + 1] = behaviour end
  end
  return systems
end

--- Pairs the systems up to the first that differs. Later ones are added anew, to run in the script's order.
local function counterparts(old, new)
  local paired, old_systems = {}, systems_of(old)
  for i, system in ipairs(systems_of(new)) do
    local earlier = old_systems[i]
    if not system:can_take_over(earlier) then break end
    paired[system], paired[earlier] = earlier, system
  end
  return paired
end

--- Puts what a run has declared so far in place of the old behaviours, and runs its setups.
local function activate(world, run)
  local paired, loading = counterparts(run.old, run.behaviours), world.loading
  uninstall(run.old, paired)
  install(run.behaviours, paired)
  for _, behaviour in ipairs(run.behaviours) do
    if paired[behaviour] then behaviour:take_over(paired[behaviour]) end
  end
  world.loading = nil
  while run.setups[1] do table.remove(run.setups, 1)() end
  world.loading = loading
end

local function finish(succeeded, problem)
  -- A callback runs on the coroutine that last used the FFI, which must not be one that has ended.
  ffi.sizeof('int')
  if not succeeded then error(problem, 0) end
end

-- In a compiled trace, the call above would be folded away.
jit.off(finish)

--- Its field world is the world whose script is running, if any.
local script = { activate = activate }

function script.run_code(code)
  local chunk, problem = loadstring(code, '=code', 't')
  if not chunk then error(problem, 0) end
  finish(xpcall(chunk, callbacks.describe))
end

--- A host may give the file's text, where its path is none that C can open.
function script.run_file(world, path, text)
  local old = world.scripts[path]
  local run = { old = old or {}, behaviours = {}, setups = {}, is_first = old == nil }
  local chunk, problem
  if text then
    chunk, problem = loadstring(text, '@' .. path, 't')
  else
    chunk, problem = loadfile(path, 't')
  end
  if not chunk then error(problem, 0) end

  local outer_run, outer_world, succeeded = world.loading, script.world, nil
  world.loading, script.world = run, world
  succeeded, problem = xpcall(function()
    chunk(world)
    activate(world, run)
  end, callbacks.describe)
  world.loading, script.world = outer_run, outer_world

  if succeeded then
    world.scripts[path] = run.behaviours
  else
    uninstall(run.behaviours, {})
    install(run.old, {})
  end
  finish(succeeded, problem)
end

return script
