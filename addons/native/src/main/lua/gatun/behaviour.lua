-- Systems and observers. Each is made before it is installed, so that a reload can swap them.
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

--- Add gets the callback's user pointer. Systems with equal signatures differ only in action.
local Behaviour = {}
Behaviour.__index = Behaviour

function Behaviour:install()
  if self.user or self.is_cancelled then return end
  local user = callbacks.register(self.action)
  local added, problem = pcall(self.add, user)
  if not added then
    callbacks.forget(user)
    error(problem, 0)
  end
  self.user, self.world.installed[user] = user, true
end

function Behaviour:uninstall()
  if not self.user then return end
  self.remove()
  callbacks.forget(self.user)
  self.world.installed[self.user], self.user = nil, nil
end

--- Uninstalls it for good.
function Behaviour:cancel()
  self:uninstall()
  self.is_cancelled = true
end

function Behaviour:can_take_over(old)
  return old ~= nil and old.user ~= nil and self.signature == old.signature
end

--- Runs in place of an installed system, which keeps its order, unread events and seen changes.
function Behaviour:take_over(old)
  self.user, old.user = old.user, nil
  callbacks.replace(self.user, self.action)
end

local function installable(world, signature, action, add, remove)
  return setmetatable({ world = world, signature = signature, action = action, add = add, remove = remove }, Behaviour)
end

function behaviour.system(world, name, options, action)
  local what = 'system ' .. tostring(name)
  check_function(action, what)
  local before, after = names(options.before), names(options.after)
  local terms, term_count, chunks = read_terms(options, { 'before', 'after', 'phase', 'exclusive' }, what)

  -- During a run, the calls of components go through the system's own handle.
  local function run_system(run)
    world.handle = run.world
    chunks:show(run.chunks, run.chunk_count)
    local succeeded, problem = xpcall(action, callbacks.describe, chunks, run.delta, run.elapsed)
    world.handle = world.own_handle
    chunks:hide('system_visited', run.world)
    return not succeeded and problem or nil
  end

  local function add(user)
    local before_array, after_array = abi.texts(before), abi.texts(after)
    local flags = C.ON_CALLING_THREAD + (options.exclusive and C.EXCLUSIVE or 0)
    local system = ffi.new('gatun_system', ffi.sizeof('gatun_system'), flags, name, callbacks.system,
      user, terms, term_count, before_array, after_array, options.phase)
    abi.call('add_system', world.handle, system)
    abi.keep(before, after, before_array, after_array)
  end

  local signature = ('%q %q %q %s %s %s'):format(what, table.concat(before, '\0'), table.concat(after, '\0'),
    options.phase, options.exclusive, ffi.string(terms, ffi.sizeof(terms)))
  return installable(world, signature, run_system, add, function() abi.call('remove_system', world.handle, name) end)
end

function behaviour.java_system(world, name)
  return installable(world, 'Java ' .. tostring(name), nil,
    function() abi.call('add_java_system', world.handle, name) end,
    function() abi.call('remove_system', world.handle, name) end)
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

  return installable(world, nil, observe, add, function() abi.call('subscription_close', subscription) end)
end

return behaviour
