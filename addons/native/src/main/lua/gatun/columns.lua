-- Shows raw column pointers as typed ones, and a split component's columns as rows.
local ffi = require 'ffi'
local C = require('gatun.header').constants

local element_types = {
  [C.BOOL] = 'bool', [C.INT8] = 'int8_t', [C.INT16] = 'int16_t', [C.INT32] = 'int32_t',
  [C.INT64] = 'int64_t', [C.UINT8] = 'uint8_t', [C.UINT16] = 'uint16_t', [C.UINT32] = 'uint32_t',
  [C.UINT64] = 'uint64_t', [C.FLOAT] = 'float', [C.DOUBLE] = 'double', [C.ENTITY] = 'uint64_t',
  [C.ENUM] = 'int32_t', [C.STRING] = 'char',
}

local function no_field(name)
  error(('E106: The component has no field %s. Check the spelling; a name that C reserves, such as auto, ends in _.'):format(tostring(name)), 3)
end

-- Split columns form a tree: a nested struct or an array of them is a table, and a leaf is a column.
-- These keys can be no member's name.
local NODE, INDEX, STRUCT = ' node', ' index', ' struct'

local Row = {}

function Row.__index(row, name)
  local member = rawget(row[NODE], name) or no_field(name)
  if type(member) == 'table' then return setmetatable({ [NODE] = member, [INDEX] = row[INDEX] }, Row) end
  return member[row[INDEX]]
end

local function scatter(node, index, value)
  for name, member in pairs(node) do
    if type(member) == 'table' then
      scatter(member, index, value[name])
    elseif name ~= STRUCT then
      member[index] = value[name]
    end
  end
end

local function gather(node, index, value)
  for name, member in pairs(node) do
    if type(member) == 'table' then
      gather(member, index, value[name])
    elseif name ~= STRUCT then
      value[name] = member[index]
    end
  end
  return value
end

function Row.__newindex(row, name, value)
  local member = rawget(row[NODE], name) or no_field(name)
  if type(member) ~= 'table' then
    member[row[INDEX]] = value
  elseif type(value) == 'cdata' or getmetatable(value) == Row then
    scatter(member, row[INDEX], value)
  else
    error(('E205: %s is a struct in a split component. Give it a struct, or set its fields one by one.'):format(name), 2)
  end
end

local columns = {}

--- Returns a split component's row as a struct, and anything else as it is.
function columns.value_of(value)
  local struct = getmetatable(value) == Row and rawget(value[NODE], STRUCT)
  return struct and gather(value[NODE], value[INDEX], struct()) or value
end

-- Both columns.x[i] and columns[i].x work.
local Split = {}

function Split.__index(root, index)
  return setmetatable({ [NODE] = root, [INDEX] = type(index) == 'number' and index or no_field(index) }, Row)
end

function Split.__newindex(root, index, value)
  scatter(root, type(index) == 'number' and index or no_field(index), root[STRUCT](columns.value_of(value)))
end

--- Turns corners[2].x into { 'corners', 2, 'x' }.
local function path_of(name)
  local path = {}
  for step in name:gmatch('[^.%[%]]+') do path[#path + 1] = step:match('^%d+$') and tonumber(step) or step end
  return path
end

local function split_reader(info, names, struct, qualifier)
  local paths, types = {}, {}
  for i = 1, info.field_count do
    local field = info.fields[i - 1]
    local is_array = field.length > 1 or field.type == C.STRING
    paths[i] = path_of(names[i])
    types[i] = ffi.typeof(qualifier .. element_types[field.type] .. (is_array and (' (*)[%d]'):format(field.length) or ' *'))
  end
  return function(pointers)
    local root = { [STRUCT] = struct }
    for i, path in ipairs(paths) do
      local node = root
      for step = 1, #path - 1 do
        node[path[step]] = node[path[step]] or {}
        node = node[path[step]]
      end
      node[path[#path]] = ffi.cast(types[i], pointers[i - 1])
    end
    return setmetatable(root, Split)
  end
end

--- Returns a function from a component's column pointers to something that is indexed by row.
--- Names are those that the fields have in the struct.
function columns.reader(info, names, struct, writable)
  local qualifier = writable and '' or 'const '
  if bit.band(info.flags, C.SPLIT) ~= 0 then return split_reader(info, names, struct, qualifier) end
  local pointer = ffi.typeof(qualifier .. '$ *', struct)
  return function(pointers) return ffi.cast(pointer, pointers[0]) end
end

return columns
