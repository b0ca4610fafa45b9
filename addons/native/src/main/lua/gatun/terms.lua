-- Turns { write = { A }, read = { B } } into terms, and their chunks into a loop.
local ffi = require 'ffi'
local abi = require 'gatun.abi'
local component = require 'gatun.component'
local C = require('gatun.header').constants

-- In the order in which a loop gets the columns.
local kinds = {
  { 'write', C.WRITE, 'writable_columns' },
  { 'read', C.READ, 'readable_columns' },
  { 'optional_write', C.OPTIONAL_WRITE, 'writable_columns' },
  { 'optional_read', C.OPTIONAL_READ, 'readable_columns' },
  { 'with', C.WITH }, { 'without', C.WITHOUT }, { 'any_of', C.ANY_OF },
  { 'added', C.ADDED }, { 'changed', C.CHANGED },
  { 'lookup_read', C.LOOKUP_READ }, { 'lookup_write', C.LOOKUP_WRITE },
  { 'resource_read', C.RESOURCE_READ }, { 'resource_write', C.RESOURCE_WRITE },
  { 'send', C.SEND }, { 'receive', C.RECEIVE },
}

local Chunks = {}
Chunks.__index = Chunks

--- Gives the next chunk's number of rows, then a column for each term that has one.
function Chunks:__call(_, previous)
  -- A loop starts without a previous value. One that starts amid another either follows a break, or
  -- is nested, which shows when the outer one goes on.
  if previous == nil then
    self.restarted_at = self.index >= 0 and debug.getinfo(2, 'l').currentline
    self.index = -1
  elseif self.index < 0 or self.restarted_at and self.restarted_at ~= debug.getinfo(2, 'l').currentline then
    abi.raise('E309: One loop over the chunks ran inside another. Collect the columns in a table first, and loop over that.')
  end
  self.index = self.index + 1
  if self.index > self.visited then self.visited = self.index end
  if self.index >= self.count then
    self.index = -1
    return nil
  end
  local chunk, values = self.array[self.index], self.values
  for i, column in ipairs(self.columns) do
    local pointers = chunk.columns + column.first
    values[i] = pointers[0] ~= nil and column.read(pointers) or nil
  end
  return tonumber(chunk.count), unpack(values, 1, #self.columns)
end

--- Returns the entity in a row of the current chunk. Rows start at zero.
function Chunks:entity(row)
  if self.index < 0 or row < 0 or row >= self.array[self.index].count then
    abi.raise(('E309: There is no row %s now. Ask inside the loop, for a row from 0 to n - 1.'):format(row))
  end
  return tonumber(self.array[self.index].entities[row])
end

function Chunks:show(array, count)
  self.array, self.count, self.index, self.visited = array, tonumber(count), -1, 0
end

--- Ends the showing. If no loop got past all chunks, the named call keeps their changes for the next run.
function Chunks:hide(call, handle)
  local stopped_at = self.filters_changes and self.visited < self.count and self.visited
  self:show(nil, 0)
  if stopped_at then abi.call(call, handle, stopped_at) end
end

--- Returns the C terms, their number, and the loop object. Other_keys may be in the table too.
return function(given, other_keys, what)
  local known, terms, columns, first = {}, {}, {}, 0
  for _, key in ipairs(other_keys) do known[key] = true end
  for _, kind in ipairs(kinds) do
    local key, code, reader = unpack(kind)
    known[key] = true
    local list = given[key] or {}
    list = component.is(list) and { list } or list
    for i = 1, table.maxn(list) do
      local term = list[i]
      if not component.is(term) then
        abi.raise(('E904: Entry %d of %s in %s is %s. Give a component.'):format(i, key, what, tostring(term)))
      end
      terms[#terms + 1] = { term.id, code }
      if reader and term.column_count > 0 then
        columns[#columns + 1] = { first = first, read = term[reader] }
        first = first + term.column_count
      end
    end
  end
  abi.check_keys(given, known, what)
  local array = ffi.new('gatun_term[?]', #terms)
  local chunks = setmetatable({ columns = columns, values = {}, index = -1, count = 0, visited = 0 }, Chunks)
  for i, term in ipairs(terms) do
    array[i - 1] = term
    chunks.filters_changes = chunks.filters_changes or term[2] == C.ADDED or term[2] == C.CHANGED
  end
  return array, #terms, chunks
end
