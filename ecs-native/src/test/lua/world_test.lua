-- Each function is one test, run on a new world of a Java host.
local tests = {}

local function fails(text, action, ...)
  local succeeded, problem = pcall(action, ...)
  assert(not succeeded and problem:find(text, 1, true), ('expected "%s" and got: %s'):format(text, tostring(problem)))
  return problem
end

function tests.values_are_copies_unless_asked_for_in_place(world)
  for _, storage in ipairs { 'packed', 'split', 'sparse' } do
    local Position = world:struct(storage, 'float x, y, z; int marks[2];', nil, { storage = storage })
    local e = world:spawn()
    assert(Position.get(e) == nil and Position.get_mut(e) == nil)
    Position.set(e, { x = 1, y = 2, z = 3 })
    Position.get(e).x = 9
    Position.get_mut(e).y = 7
    Position.get_mut(e).marks[1] = 4
    local at = Position.get(e)
    assert(at.x == 1 and at.y == 7 and at.z == 3 and at.marks[1] == 4)
    Position.set(e, Position(4, 5, 6))
    assert(Position.get(e).z == 6)
    Position.remove(e)
    assert(not Position.has(e))
  end
end

function tests.structs_have_methods_and_nest(world)
  local Vec
  Vec = world:struct('Vec', 'double x, y;', {
    length = function(v) return math.sqrt(v.x ^ 2 + v.y ^ 2) end,
    __add = function(a, b) return Vec(a.x + b.x, a.y + b.y) end,
  })
  local e = world:spawn(Vec(1, 1) + Vec(2, 3))
  assert(Vec.get(e):length() == 5 and Vec.get_mut(e):length() == 5)
  local Line = world:struct('Line', 'bool dashed; Vec ends[2];')
  Line.set(e, { ends = { { 1, 2 }, { 3, 4 } } })
  assert(Line.get(e).ends[1].y == 4)
end

function tests.entities_are_numbers_with_names_and_parents(world)
  local ship, turret = world:spawn('ship'), world:spawn('turret')
  world:set_parent(turret, ship)
  assert(type(ship) == 'number' and ({ [turret] = true })[world:find('ship/turret')])
  assert(world:name(turret) == 'turret' and world:parent(turret) == ship and world:children(ship)[1] == turret)
  assert(world:find('nobody') == nil and world:parent(ship) == nil)
  assert(not pcall(world.spawn, world, 'ship') and world:entity_count() == 2)
  world:despawn(ship)
  assert(not world:is_alive(turret))
end

function tests.split_columns_work_by_field_and_by_row(world)
  local Heat = world:component('Heat')
  local Frozen, Mass = world:struct('Frozen'), world:struct('Mass', 'float kg;')
  world:spawn_many(300, Heat(0, 1))
  local heavy, frozen = world:spawn(Heat(0, 1), Mass(5)), world:spawn(Heat(0, 1), Frozen)
  world:system('warm', { write = { Heat }, optional = { Mass }, without = { Frozen } }, function(chunks, dt)
    for n, heat, mass in chunks do
      for i = 0, n - 1 do
        heat[i].kelvin = heat[i].kelvin + dt * (mass and mass[i].kg or 1)
        heat.steps[i] = heat.steps[i] + 1
      end
    end
  end)
  world:tick(2)
  assert(Heat.get(heavy).kelvin == 11 and Heat.get(heavy).steps == 1 and Heat.get(frozen).steps == 0)
end

function tests.mutable_access_counts_as_a_change(world)
  local Mass = world:struct('Mass', 'float kg;', nil, { tracked = true })
  local e = world:spawn(Mass)
  local changed = world:query { changed = { Mass } }
  changed:run(function() end)
  Mass.get(e)
  assert(changed:count() == 0)
  Mass.get_mut(e)
  assert(changed:count() == 1)
  fails('E308', changed.run, changed, function() world:spawn() end)
  world:spawn()
end

function tests.systems_defer_changes_and_use_events_and_resources(world)
  local Life, Score = world:struct('Life', 'int ticks;'), world:struct('Score', 'int points;')
  local Died = world:event('Died', 'gatun_entity entity;')
  local removed = {}
  local doomed = world:spawn(Life(0))
  world:spawn(Life(5))
  Score.set_resource(10)
  world:on_remove(Life, function(entity, life) removed[entity] = life.ticks end)
  world:system('score', { receive = Died, resources_write = Score }, function()
    for event in Died.receive() do
      assert(world:is_alive(event.entity))
      Score.set_resource(Score.resource().points + 1)
    end
  end)
  world:system('die', { read = Life, send = Died, before = 'score' }, function(chunks)
    for n, life in chunks do
      for i = 0, n - 1 do
        if life[i].ticks == 0 then
          world:despawn(chunks:entity(i))
          Died.send(chunks:entity(i))
        end
      end
    end
  end)
  world:tick(1)
  assert(Score.resource().points == 11 and removed[doomed] == 0 and not world:is_alive(doomed))
end

function tests.a_save_loads_into_a_world_whose_struct_has_changed(world)
  local path = os.tmpname()
  local Mass = world:struct('Mass', 'float kg;')
  world:spawn('rock', Mass(5), world:component('Heat')(1, 2))
  world:save(path)
  local hash = world:state_hash()
  world:despawn(world:find('rock'))
  world:load(path)
  assert(world:state_hash() == hash)

  local later = require('gatun').new_world { threads = 1 }
  local Wider = later:struct('Mass', 'int parts; double kg;')
  later:load(path)
  os.remove(path)
  local rock = later:find('rock')
  assert(Wider.get(rock).kg == 5 and later:component('Heat').get(rock).kelvin == 2)
  fails(path, later.load, later, path)
  later:close()
end

function tests.mistakes_name_the_scripts_line(world)
  local Mass = world:struct('Mass', 'float kg;')
  local e = world:spawn(Mass)
  assert(fails('has no field kilos', function() Mass.set(e, { kilos = 1 }) end):find('^[^:]*world_test.lua:%d+'))
  assert(fails('E301', function() Mass.set(e + 1, Mass()) end):find('^[^:]*world_test.lua:%d+'))
  fails('has no wirte', world.system, world, 'typo', { wirte = { Mass } }, print)
  fails('Entry 1 of read', world.system, world, 'nil', { read = { nil, Mass } }, print)
  fails('line 1, column 12', world.struct, world, 'Slip', 'float x, y z;')
  fails('A table is no entity', Mass.get, Mass, e)
  fails('no value of Mass', Mass, 'heavy')
  world:system('cheat', { read = Mass }, function(chunks)
    for _, mass in chunks do mass[0].kg = 1 end
  end)
  fails('constant', world.tick, world, 1)
end

-- What follows kills the process if it is not guarded against.

function tests.any_error_in_a_callback_is_survived(world)
  local Mass = world:struct('Mass', 'float kg;')
  local function overflow() return 1 + overflow() end
  local unprintable = setmetatable({}, { __tostring = error })
  local faults = { error, overflow, coroutine.yield, function() error(unprintable) end, function() world:tick(1) end }
  for i, fault in ipairs(faults) do
    local remove = world:system('fault' .. i, {}, fault)
    fails('fault' .. i, world.tick, world, 1)
    remove()
    remove = world:on_add(Mass, function() fault() end)
    if i < #faults then fails('E906', world.spawn, world, Mass) end
    remove()
  end
  world:tick(1)
end

function tests.whatever_a_callback_returns_is_ignored(world)
  local Mass, runs = world:struct('Mass', 'float kg;'), 0
  for i, result in ipairs { 'text', {}, 7 } do
    world:system('returns' .. i, {}, function() runs = runs + 1 return result end)
    world:on_add(Mass, function() return result end)
  end
  world:system('returns nil', {}, function() runs = runs + 1 end)
  world:spawn(Mass)
  world:tick(1)
  assert(runs == 4)
end

function tests.a_hot_call_may_start_calling_back(world)
  local Mass, heard = world:struct('Mass', 'float kg;'), 0
  local e, value = world:spawn(Mass), Mass(1)
  for i = 1, 3000 do
    Mass.set(e, value)
    world:tick(1)
    if i == 2000 then
      world:on_set(Mass, function() heard = heard + 1 end)
      world:system('late', {}, function() heard = heard + 1 end)
    end
  end
  assert(heard == 2000)
end

function tests.there_are_more_callbacks_than_luajit_has_slots(world)
  local Mass, heard = world:struct('Mass', 'float kg;'), 0
  for _ = 1, 5000 do world:on_add(Mass, function() heard = heard + 1 end) end
  world:spawn(Mass)
  assert(heard == 5000)
end

function tests.a_coroutine_may_tick(world)
  local runs = 0
  world:system('count', {}, function() runs = runs + 1 end)
  coroutine.wrap(function() world:tick(1) end)()
  collectgarbage()
  world:tick(1)
  assert(runs == 2)
end

return tests
