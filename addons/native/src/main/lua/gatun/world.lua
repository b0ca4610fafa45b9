-- A world's methods. Entities are plain numbers, and nil where there is none.
local ffi = require 'ffi'
local abi = require 'gatun.abi'
local behaviour = require 'gatun.behaviour'
local columns = require 'gatun.columns'
local component = require 'gatun.component'
local read_terms = require 'gatun.terms'
local script = require 'gatun.script'
local callbacks = require 'gatun.callbacks'
local C = require('gatun.header').constants

local Bool = ffi.typeof('bool[1]')
local Id = ffi.typeof('gatun_component[1]')
local Number = ffi.typeof('uint64_t[1]')
local Size = ffi.typeof('size_t[1]')
local Text = ffi.typeof('const char *[1]')
local WorldHandle = ffi.typeof('gatun_world *[1]')
local QueryHandle = ffi.typeof('gatun_query *[1]')
local ChunkArray = ffi.typeof('const gatun_chunk *[1]')

local World = {}
World.__index = World

function World.wrap(handle)
  handle = ffi.cast('gatun_world *', handle)
  return setmetatable({
    handle = handle, own_handle = handle, by_id = {}, by_type = {}, scripts = {},
    installed = {},
  }, World)
end

function World.create(given)
  given = given or {}
  abi.check_keys(given, { threads = true, seed = true, memory_budget = true }, 'A world')
  local options = ffi.new('gatun_world_options', ffi.sizeof('gatun_world_options'),
    given.threads or 0, given.seed or 0, given.memory_budget or 0)
  return World.wrap(abi.result(WorldHandle, 'world_create', options))
end

function World:close()
  abi.call('world_close', self.handle)
  for user in pairs(self.installed) do callbacks.forget(user) end
end

-- Components

local function adopt(world, id, methods)
  if methods or not world.by_id[id] then
    local made = component.new(world, id, methods)
    world.by_id[id] = made
    -- A row of a column is a reference, which has a type of its own.
    for _, form in ipairs { '$', '$ &', 'const $ &' } do
      world.by_type[tonumber(ffi.typeof(form, made.struct))] = made
    end
  end
  return world.by_id[id]
end

local storages = { packed = 0, split = C.SPLIT, sparse = C.SPARSE }

--- Defines a component from C members. Methods may hold operators, such as __add.
function World:struct(name, fields, methods, options)
  options = options or {}
  abi.check_keys(options, { storage = true, tracked = true }, 'A struct')
  abi.check_keys({ [options.storage or 'packed'] = true }, storages, 'Storage')
  local flags = storages[options.storage or 'packed'] + (options.tracked and C.TRACKED or 0)
  return adopt(self, abi.result(Id, 'define', self.handle, name, fields or '', flags), methods)
end

function World:event(name, fields, methods)
  return adopt(self, abi.result(Id, 'define', self.handle, name, fields or '', C.EVENT), methods)
end

--- Finds a component, event or resource that Java, C or Lua has defined.
function World:component(name)
  return adopt(self, abi.result(Id, 'component_type', self.handle, name))
end

-- Entities

local function entity_result(name, ...)
  local entity = tonumber(abi.result(Number, name, ...))
  return entity ~= 0 and entity or nil
end

local function c_values(world, given, first, last)
  local values = ffi.new('gatun_value[?]', last - first + 1)
  for i = first, last do
    given[i] = columns.value_of(given[i])
    local value, target = given[i], values[i - first]
    local owner = type(value) == 'cdata' and world.by_type[tonumber(ffi.typeof(value))]
    if owner then
      target.component, target.data, target.size = owner.id, value, owner.size
    elseif component.is(value) then
      target.component = value.id
    else
      abi.raise(('E201: %s is no component. Give one such as Position, or a value such as Position(1, 2, 3).'):format(tostring(value)))
    end
  end
  return values, last - first + 1
end

--- Spawns an entity from an optional name, values, and components that stand for their defaults.
function World:spawn(...)
  local given = { ... }
  local name = type(given[1]) == 'string' and given[1]
  local entity = entity_result('spawn', self.handle, c_values(self, given, name and 2 or 1, select('#', ...)))
  abi.keep(given)
  if name then
    local named, problem = pcall(self.set_name, self, entity, name)
    if not named then
      self:despawn(entity)
      error(problem, 0)
    end
  end
  return entity
end

--- Spawns many equal entities by column.
function World:spawn_many(count, ...)
  local given = { ... }
  local values, value_count = c_values(self, given, 1, select('#', ...))
  abi.call('spawn_many', self.handle, count, values, value_count, nil)
  abi.keep(given)
end

function World:despawn(entity) abi.call('despawn', self.handle, abi.entity(entity)) end
function World:is_alive(entity) return abi.result(Bool, 'is_alive', self.handle, abi.entity(entity)) end
function World:entity_count() return tonumber(abi.result(Size, 'entity_count', self.handle)) end

function World:set_name(entity, name) abi.call('set_name', self.handle, abi.entity(entity), name) end
function World:find(path) return entity_result('find_entity', self.handle, path) end

function World:name_of(entity)
  local name = abi.result(Text, 'name_of', self.handle, abi.entity(entity))
  return name ~= nil and ffi.string(name) or nil
end

function World:set_parent(child, parent)
  abi.call('set_parent', self.handle, abi.entity(child), abi.entity(parent))
end

function World:parent_of(child) return entity_result('parent_of', self.handle, abi.entity(child)) end

function World:children(parent)
  local children, child = {}, entity_result('first_child', self.handle, abi.entity(parent))
  while child do
    children[#children + 1] = child
    child = entity_result('next_sibling', self.handle, child)
  end
  return children
end

-- Queries

local Query = {}
Query.__index = Query

--- Returns a cached query. Keep it, and close it when it is no longer needed.
function World:query(terms)
  local array, count, chunks = read_terms(terms, {}, 'A query')
  return setmetatable({ handle = abi.result(QueryHandle, 'query_create', self.handle, array, count), chunks = chunks }, Query)
end

local function takes_nothing(action)
  local info = type(action) == 'function' and debug.getinfo(action, 'u')
  return info and info.nparams == 0 and not info.isvararg
end

--- Calls the action with the matching chunks, as a system is called. One without a parameter skips them.
function Query:run(action)
  local array = ChunkArray()
  local count = abi.result(Size, 'query_begin', self.handle, array)
  self.chunks:show(array[0], count)
  local succeeded, problem = xpcall(action, callbacks.describe, self.chunks)
  if succeeded and self.chunks.visited == 0 and takes_nothing(action) then self.chunks.visited = self.chunks.count end
  self.chunks:hide('query_visited', self.handle)
  abi.call('query_end', self.handle)
  if not succeeded then error(problem, 0) end
end

function Query:count() return tonumber(abi.result(Size, 'query_count', self.handle)) end
function Query:close() abi.call('query_close', self.handle) end

-- Systems, observers and scripts

local function start(world, made)
  if world.loading then
    table.insert(world.loading.behaviours, made)
  else
    made:install()
  end
  return function() made:cancel() end
end

--- Adds a system. Action gets the chunks, the step and the elapsed time. Returns what removes it.
function World:system(name, options, action)
  return start(self, behaviour.system(self, name, options, action))
end

--- Adds an annotated Java method. Returns what removes it.
function World:java_system(name) return start(self, behaviour.java_system(self, name)) end

for method, trigger in pairs { on_add = C.ON_ADD, on_set = C.ON_SET, on_remove = C.ON_REMOVE } do
  --- Adds an observer, which gets the entity and a copy of the value. Returns what removes it.
  World[method] = function(self, observed, action)
    return start(self, behaviour.observer(self, observed, trigger, action))
  end
end

--- Runs the action once a script has loaded for the first time, and not when it is reloaded.
function World:setup(action)
  if self.is_set_up then
    return
  elseif not self.loading then
    action()
  elseif self.loading.is_first then
    table.insert(self.loading.setups, action)
  end
end

--- Makes later calls of setup do nothing, for a world that was loaded from a file.
function World:skip_setup() self.is_set_up = true end

--- Runs a file. Running it again replaces its systems and observers, unless that run fails.
World.run_script = script.run_file

function World:tick(delta)
  if type(delta) ~= 'number' then
    abi.raise(('E901: The tick is given %s. Give it the seconds, such as 1 / 60.'):format(tostring(delta)))
  end
  if self.loading then script.activate(self, self.loading) end
  abi.call('tick', self.handle, delta)
end

function World:save(path) abi.call('save', self.handle, path) end

--- Takes accept_losses, and renamed_systems as { saved = 'present' }. Returns the accepted losses.
function World:load(path, given)
  given = given or {}
  abi.check_keys(given, { accept_losses = true, renamed_systems = true }, 'A load')
  local names, losses = {}, {}
  for saved, present in pairs(given.renamed_systems or {}) do
    if type(saved) ~= 'string' or type(present) ~= 'string' then
      abi.raise("E904: renamed_systems holds something else than names. Write it as { saved = 'present' }.")
    end
    names[#names + 1], names[#names + 2] = saved, present
  end
  local array = abi.texts(names)
  local options = ffi.new('gatun_load_options', ffi.sizeof('gatun_load_options'), not not given.accept_losses, array)
  local text = ffi.string(abi.result(Text, 'load_with', self.handle, path, options))
  abi.keep(names, array)
  for loss in text:gmatch('[^\n]+') do losses[#losses + 1] = loss end
  return losses
end

function World:skipped_commands() return tonumber(abi.result(Number, 'skipped_commands', self.handle)) end
function World:state_hash() return bit.tohex(abi.result(Number, 'state_hash', self.handle)) end

return World
