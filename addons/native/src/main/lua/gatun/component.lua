-- The object for a component, event or resource: Position(1, 2, 3), Position.get(e) and the rest.
local ffi = require 'ffi'
local abi = require 'gatun.abi'
local columns = require 'gatun.columns'

local Backlog = ffi.typeof('uint32_t[1]')
local Bool = ffi.typeof('bool[1]')
local Count = ffi.typeof('uint64_t[1]')
local Info = ffi.typeof('const gatun_component_info *[1]')
local Text = ffi.typeof('const char *[1]')

local component = {}

-- LuaJIT never frees a C type, so worlds share those that have no methods.
local plain_structs = {}

local function struct_of(name, declaration, methods)
  local text = 'struct {' .. declaration .. '}'
  if not methods then
    plain_structs[name .. text] = plain_structs[name .. text] or ffi.typeof(text)
    return plain_structs[name .. text]
  end
  local metatable = { __index = {} }
  for key, value in pairs(methods) do
    local target = tostring(key):match('^__') and metatable or metatable.__index
    target[key] = value
  end
  return ffi.metatype(ffi.typeof(text), metatable)
end

local Component = {
  __call = function(self, ...) return self.new(...) end,
  __tostring = function(self) return self.name end,
}

function component.is(value)
  return getmetatable(value) == Component
end

local function add_entity_calls(self, world)
  local id, size, struct = self.id, self.size, self.struct

  function self.has(entity)
    return abi.result(Bool, 'has', world.handle, abi.entity(entity), id)
  end

  --- Adds the component or replaces its value. Without a value, it adds the default.
  function self.set(entity, value)
    abi.call('add', world.handle, abi.entity(entity), id, value and self.new(value), value and size or 0)
  end

  --- Returns a copy, or nil.
  function self.get(entity)
    if not self.has(entity) then return nil end
    local copy = struct()
    abi.call('get', world.handle, entity, id, copy, size)
    return copy
  end

  --- Returns the value in place, or nil. It is valid until the next structural change or tick.
  function self.get_mut(entity)
    if not self.has(entity) then return nil end
    if self.column_count == 0 then return struct() end
    local pointers = ffi.new('void *[?]', self.column_count)
    abi.call('pointers', world.handle, entity, id, true, pointers, self.column_count)
    return self.writable_columns(pointers)[0]
  end

  function self.remove(entity)
    abi.call('remove', world.handle, abi.entity(entity), id)
  end
end

local function add_event_and_resource_calls(self, world)
  local id, size, struct = self.id, self.size, self.struct
  local has_backlog

  function self.send(...)
    abi.call('send', world.handle, id, self.new(...), size)
  end

  --- Iterates over the unseen events. Each comes with the number that were missed before it.
  --- Without a backlog or the option drop, the queue grows instead.
  function self.receive(options)
    abi.check_keys(options or {}, { drop = true }, 'receive')
    if has_backlog == nil then has_backlog = abi.result(Backlog, 'backlog', world.handle, id) > 0 end
    local drops = has_backlog or options and options.drop
    return function()
      local event, received, missed = struct(), Bool(), drops and Count() or nil
      abi.call('receive', world.handle, id, event, size, received, missed)
      if received[0] then return event, missed and tonumber(missed[0]) or 0 end
    end
  end

  function self.set_resource(...)
    abi.call('set_resource', world.handle, id, self.new(...), size)
  end

  function self.resource()
    local copy = struct()
    abi.call('resource', world.handle, id, copy, size)
    return copy
  end
end

function component.new(world, id, methods)
  local info = abi.result(Info, 'describe_component', world.handle, id)
  local name = ffi.string(info.name)
  local struct = struct_of(name, ffi.string(info.declaration), methods)
  local members = {}
  for i = 1, info.field_count do
    members[i] = ffi.string(abi.result(Text, 'member_name', world.handle, id, i - 1))
  end
  local self = setmetatable({
    id = id, name = name, size = info.size, struct = struct, column_count = info.column_count,
    readable_columns = columns.reader(info, members, struct, false),
    writable_columns = columns.reader(info, members, struct, true),
  }, Component)

  --- Makes a value from its fields in order, from a table, or from another value.
  function self.new(first, ...)
    if first == nil then return struct() end
    first = columns.value_of(first)
    if type(first) == 'table' and select('#', ...) == 0 then
      for key in pairs(first) do
        if type(key) == 'string' and not ffi.offsetof(struct, key) then
          abi.raise(('E106: %s has no field %s. Check the spelling; a name that C reserves, such as auto, ends in _.'):format(name, key))
        end
      end
    end
    local made, value = pcall(struct, first, ...)
    if not made then abi.raise(('E205: This is no value of %s: %s.'):format(name, value)) end
    return value
  end

  add_entity_calls(self, world)
  add_event_and_resource_calls(self, world)
  return self
end

return component
