-- Systems and observers. Each is made as { install, uninstall }, so that a reload can swap them.
local ffi = require 'ffi'
local abi = require 'gatun.abi'
local callbacks = require 'gatun.callbacks'
local read_terms = require 'gatun.terms'
local C = require('gatun.header').constants

local Subscription = ffi.typeof('gatun_subscription *[1]')

local behaviour = {}

local function check_function(action, what)
  if type(action) ~= 'function' then
    abi.raise(('E901: %s is given %s. Give it a function.'):format(what, tostring(action)))
  end
end

local function names(given)
  return type(given) == 'string' and { given } or given or {}
end

--- Makes install and uninstall around a callback's registration.
local function installable(world, action, add, remove)
  local user
  local function install()
    local key = callbacks.register(action)
    local added, problem = pcall(add, key)
    if not added then
      callbacks.forget(key)
      error(problem, 0)
    end
    user, world.installed[key] = key, true
  end
  local function uninstall()
    if not user then return end
    remove()
    callbacks.forget(user)
    world.installed[user] = nil
    user = nil
  end
  return { install = install, uninstall = uninstall }
end

function behaviour.system(world, name, options, action)
  local what = 'system ' .. tostring(name)
  check_function(action, what)
  local terms, term_count, chunks = read_terms(options, { 'before', 'after', 'phase', 'exclusive' }, what)

  -- During a run, the calls of components go through the system's own handle.
  local function run_system(run)
    world.handle = run.world
    chunks:show(run.chunks, run.chunk_count)
    local succeeded, problem = xpcall(action, callbacks.describe, chunks, run.delta, run.elapsed)
    chunks:show(nil, 0)
    world.handle = world.own_handle
    return not succeeded and problem or nil
  end

  local function add(user)
    local before, after = names(options.before), names(options.after)
    local before_array, after_array = abi.texts(before), abi.texts(after)
    local flags = C.ON_CALLING_THREAD + (options.exclusive and C.EXCLUSIVE or 0)
    local system = ffi.new('gatun_system', ffi.sizeof('gatun_system'), flags, name, callbacks.system,
      user, terms, term_count, before_array, after_array, options.phase)
    abi.call('add_system', world.handle, system)
    abi.keep(before, after, before_array, after_array)
  end

  return installable(world, run_system, add, function() abi.call('remove_system', world.handle, name) end)
end

function behaviour.observer(world, observed, trigger, action)
  check_function(action, 'An observer of ' .. tostring(observed))
  local subscription

  local function observe(entity, value)
    local copy = observed.struct()
    ffi.copy(copy, value, observed.size)
    action(tonumber(entity), copy)
  end

  local function add(user)
    subscription = abi.result(Subscription, 'observe', world.handle, observed.id, trigger, callbacks.observer, user)
  end

  return installable(world, observe, add, function() abi.call('unsubscribe', subscription) end)
end

return behaviour
