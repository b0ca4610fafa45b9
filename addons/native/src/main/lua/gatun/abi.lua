-- Finds the functions of gatun.h, and turns their statuses into Lua errors.
local ffi = require 'ffi'
local header = require 'gatun.header'

-- A host may have declared all of gatun.h already.
if not pcall(ffi.typeof, 'gatun_system') then ffi.cdef(header.types) end
ffi.cdef [[
void *gatun_function(const char *name);
const char *gatun_error(void);
gatun_status gatun_start(const gatun_options *options);
]]

local abi = {}

local parameters = {}
for name, list in header.functions:gmatch('gatun_status gatun_([%w_]+)(%b())') do
  parameters[name] = list
end

local library

-- What the names of this module's files start with, as "@lua/gatun/".
local own_files = debug.getinfo(1, 'S').source:match('^(.*)abi%.lua$') or '@gatun/'

local function load_library()
  if library then return library end
  if pcall(function() return ffi.C.gatun_function end) then
    library = ffi.C
    return library
  end
  local folder = debug.getinfo(1, 'S').source:match('^@(.*)gatun/abi%.lua$') or ''
  local beside = folder .. '../lib/libgatun' .. (ffi.os == 'OSX' and '.dylib' or '.so')
  for _, path in ipairs { beside, 'gatun' } do
    local found, loaded = pcall(ffi.load, path, true)
    if found then
      library = loaded
      return library
    end
  end
  error('E907: Cannot load libgatun. Use the module from its dist folder, or put the library on the search path.', 0)
end

local function resolve(name)
  local address = load_library().gatun_function(name)
  if address == nil then error(ffi.string(library.gatun_error()), 0) end
  return address
end

--- For a Java host, which has no libgatun and hands over its own gatun_function.
function abi.use_resolver(address)
  resolve = ffi.cast('void *(*)(const char *)', address)
end

local functions = setmetatable({}, {
  __index = function(known, name)
    local kind = name == 'error' and 'const char *(*)(void)' or 'gatun_status (*)' .. parameters[name]
    known[name] = ffi.cast(kind, resolve('gatun_' .. name))
    return known[name]
  end,
})

--- Raises an error at the line of the script that called into this module.
function abi.raise(message)
  local level = 2
  while true do
    local frame = debug.getinfo(level, 'S')
    if not frame or not (frame.what == 'C' or frame.source:sub(1, #own_files) == own_files) then break end
    level = level + 1
  end
  error(message, level)
end

--- Refuses the keys of a table that are not among the known ones, as they are misspelt.
function abi.check_keys(given, known, what)
  for key in pairs(given) do
    if not known[key] then
      local names = {}
      for name in pairs(known) do names[#names + 1] = name end
      table.sort(names)
      abi.raise(('E904: %s has no %s. Use one of: %s.'):format(what, tostring(key), table.concat(names, ', ')))
    end
  end
end

--- Returns the status of a function, named without its prefix.
function abi.try(name, ...)
  local status = functions[name](...)
  return status
end

-- Any call may run a callback, and LuaJIT panics if that happens in a call that it has compiled.
jit.off(abi.try)

function abi.call(name, ...)
  if abi.try(name, ...) ~= 0 then abi.raise(ffi.string(functions.error())) end
end

--- Calls a function whose last parameter is a result of the given array type, and returns that.
function abi.result(kind, name, ...)
  local out, count, arguments = kind(), select('#', ...), { ... }
  arguments[count + 1] = out
  abi.call(name, unpack(arguments, 1, count + 1))
  return out[0]
end

--- Returns a C array of texts that ends with NULL. The list must outlive it.
function abi.texts(list)
  local array = ffi.new('const char *[?]', #list + 1)
  for i, text in ipairs(list) do array[i - 1] = text end
  return array
end

--- Returns an entity for a call, where nil is no entity.
function abi.entity(value)
  if value ~= nil and type(value) ~= 'number' and type(value) ~= 'cdata' then
    abi.raise(('E301: A %s is no entity. Pass the number that spawn or find returned.'):format(type(value)))
  end
  return value or 0
end

function abi.start(given)
  given = given or {}
  abi.check_keys(given, { class_path = true, java_home = true, jvm_options = true }, 'gatun.start')
  local jvm_options = abi.texts(given.jvm_options or {})
  local options = ffi.new('gatun_options', ffi.sizeof('gatun_options'), given.class_path, jvm_options, given.java_home)
  local status = load_library().gatun_start(options)
  abi.keep(jvm_options, given)
  if status ~= 0 then abi.raise(ffi.string(library.gatun_error())) end
end

--- Keeps its arguments from the collector up to this point, as pointers in C data do not.
function abi.keep() end
jit.off(abi.keep)

return abi
