-- Shows raw column pointers as typed ones, and a split component's columns as rows.
local ffi = require 'ffi'
local C = require('gatun.header').constants

local element_types = {
  [C.BOOL] = 'bool', [C.INT8] = 'int8_t', [C.INT16] = 'int16_t', [C.INT32] = 'int32_t',
  [C.INT64] = 'int64_t', [C.UINT8] = 'uint8_t', [C.UINT16] = 'uint16_t', [C.UINT32] = 'uint32_t',
  [C.UINT64] = 'uint64_t', [C.FLOAT] = 'float', [C.DOUBLE] = 'double', [C.ENTITY] = 'uint64_t',
  [C.ENUM] = 'int32_t', [C.TEXT] = 'char',
}

local function no_field(name)
  error(('E106: The component has no field %s. Check the spelling.'):format(tostring(name)), 3)
end

-- A row is { columns, index }.
local Row = {
  __index = function(row, name) return (rawget(row[1], name) or no_field(name))[row[2]] end,
  __newindex = function(row, name, value)
    (rawget(row[1], name) or no_field(name))[row[2]] = value
  end,
}

-- Both columns.x[i] and columns[i].x work.
local Split = {
  __index = function(columns, index)
    return setmetatable({ columns, type(index) == 'number' and index or no_field(index) }, Row)
  end,
}

local function split_reader(info, qualifier)
  local names, types = {}, {}
  for i = 1, info.field_count do
    local field = info.fields[i - 1]
    local is_array = field.length > 1 or field.type == C.TEXT
    names[i] = ffi.string(field.name)
    types[i] = ffi.typeof(qualifier .. element_types[field.type] .. (is_array and (' (*)[%d]'):format(field.length) or ' *'))
  end
  return function(pointers)
    local columns = {}
    for i = 1, #names do columns[names[i]] = ffi.cast(types[i], pointers[i - 1]) end
    return setmetatable(columns, Split)
  end
end

--- Returns a function from a component's column pointers to something that is indexed by row.
return function(info, struct, writable)
  local qualifier = writable and '' or 'const '
  if bit.band(info.flags, C.SPLIT) ~= 0 then return split_reader(info, qualifier) end
  local pointer = ffi.typeof(qualifier .. '$ *', struct)
  return function(pointers) return ffi.cast(pointer, pointers[0]) end
end
