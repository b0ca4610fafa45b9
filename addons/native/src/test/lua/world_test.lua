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
  assert(world:name_of(turret) == 'turret' and world:parent_of(turret) == ship and world:children(ship)[1] == turret)
  assert(world:find('nobody') == nil and world:parent_of(ship) == nil)
  assert(not pcall(world.spawn, world, 'ship') and world:entity_count() == 2)
  world:despawn(ship)
  assert(not world:is_alive(turret))
end

function tests.split_columns_work_by_field_and_by_row(world)
  local Heat = world:component('Heat')
  local Frozen, Mass = world:struct('Frozen'), world:struct('Mass', 'float kg;')
  world:spawn_many(300, Heat(0, 1))
  local heavy, frozen = world:spawn(Heat(0, 1), Mass(5)), world:spawn(Heat(0, 1), Frozen)
  world:system('warm', { write = { Heat }, optional_read = { Mass }, without = { Frozen } }, function(chunks, dt)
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
  world:system('score', { receive = Died, resource_write = Score }, function()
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

  local later = require('gatun').create_world { threads = 1 }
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
  fails('Give it the seconds', world.tick, world)
  fails('no value of Mass', Mass, 'heavy')
  world:system('cheat', { read = Mass }, function(chunks)
    for _, mass in chunks do mass[0].kg = 1 end
  end)
  fails('constant', world.tick, world, 1)
end

local function run_text(world, path, text)
  local file = assert(io.open(path, 'w'))
  file:write("local world = require('gatun').world()\n", text)
  file:close()
  local succeeded, problem = pcall(world.run_script, world, path)
  os.remove(path)
  if not succeeded then error(problem, 0) end
end

function tests.a_script_gets_the_world_that_runs_it(host)
  local world = require('gatun').create_world { threads = 1 }
  run_text(world, os.tmpname(), 'world:spawn()')
  assert(world:entity_count() == 1 and host:entity_count() == 0 and require('gatun').world() == host)
  world:close()
end

function tests.a_reload_keeps_a_systems_place_events_and_changes(world)
  local path, text = os.tmpname(), [[
    local Ping, Mass = world:event('Ping', 'int n;'), world:struct('Mass', 'float kg;')
    world:system('hear', { receive = Ping, write = Mass, added = Mass }, function(chunks)
      heard = heard .. '%s'
      for ping in Ping.receive() do heard = heard .. ping.n end
      for _ in chunks do heard = heard .. '+' end
    end) %s]]
  heard = ''
  run_text(world, path, text:format('a', ''))
  world:system('last', { exclusive = true }, function() heard = heard .. ' ' end)
  world:spawn(world:component('Mass'))
  world:tick(1)
  world:component('Ping').send(1)
  run_text(world, path, text:format('b', ''))
  world:tick(1)
  world:component('Ping').send(2)
  fails('nobody', run_text, world, path, text:format('c', "world:system('bad', { after = 'nobody' }, print)"))
  world:tick(1)
  assert(heard == 'a+ b1 b2 ', heard)
end

function tests.a_reload_follows_the_scripts_order_and_terms(world)
  local path, line = os.tmpname(), "world:system('%s', { exclusive = true }, function() heard = heard .. '%s' end)\n"
  heard = ''
  for _, names in ipairs { 'abc', 'acb', 'dab', 'da' } do
    run_text(world, path, (names:gsub('.', function(name) return line:format(name, name) end)))
    world:tick(1)
  end
  assert(heard == 'abcacbdabda', heard)
  world:spawn(world:struct('Mass', 'float kg;'))
  run_text(world, path, "world:system('d', { read = world:component('Mass') }, function(chunks) heard = chunks() end)")
  world:tick(1)
  assert(heard == 1)
end

function tests.a_reload_replaces_java_systems(world)
  local path, Heat = os.tmpname(), world:component('Heat')
  local e = world:spawn(Heat)
  for _, name in ipairs { 'Samples.warm', 'Samples.warm', 'dev.gatun.embed.Samples.warm', false } do
    run_text(world, path, name and ("world:java_system('%s')"):format(name) or '')
    world:tick(1)
  end
  assert(Heat.get(e).steps == 3, Heat.get(e).steps)
  world:java_system('Samples.warm')
  fails('already', world.java_system, world, 'Samples.warm')
end

function tests.a_removed_system_stays_removed(world)
  local path = os.tmpname()
  run_text(world, path, "world:system('a', {}, error)() remove = world:system('b', {}, error)")
  remove()
  fails('nobody', run_text, world, path, "world:system('c', { after = 'nobody' }, error)")
  world:tick(1)
end

function tests.a_script_that_ticks_runs_its_systems(world)
  local path, text = os.tmpname(), "world:system('a', {}, function() heard = heard .. '%s' end) world:tick(1) %s"
  heard = ''
  run_text(world, path, text:format('a', ''))
  fails('late', run_text, world, path, text:format('b', "error('late')"))
  world:tick(1)
  assert(heard == 'aba', heard)
end

function tests.each_loop_over_chunks_starts_at_the_first(world)
  local Mass = world:struct('Mass', 'float kg;')
  world:spawn(Mass)
  world:spawn(Mass, world:struct('Frozen'))
  local all, rows = world:query { read = Mass }, 0
  all:run(function(chunks)
    for _ in chunks do break end
    for n in chunks do rows = rows + n end
  end)
  assert(rows == 2)
  for _, inner_breaks in ipairs { false, true } do
    fails('inside another', all.run, all, function(chunks)
      for _ in chunks do
        rows = rows + 1
        assert(rows < 100, 'endless')
        for _ in chunks do if inner_breaks then break end end
      end
    end)
  end
end

function tests.rows_are_whole_values_in_any_storage(world)
  world:struct('Vec', 'float x, y;')
  for _, storage in ipairs { 'packed', 'split' } do
    local Unit = world:struct(storage, 'int class; Vec at, ends[3]; char name[4];', nil, { storage = storage })
    local first, second = world:spawn(Unit), world:spawn(Unit)
    local query = world:query { write = Unit }
    query:run(function(chunks)
      for _, unit in chunks do
        unit[0] = Unit { class = 1, at = { 2, 3 }, name = 'abc' }
        unit[0].ends[1].y = unit[0].at.y + 1
        unit[1] = unit[0]
        unit[0] = { class = 7 }
      end
    end)
    assert(Unit.get(first).class == 7 and Unit.get(first).at.x == 0)
    Unit.set(first, Unit.get_mut(second))
    for _, e in ipairs { first, second, world:spawn(Unit.get_mut(second)) } do
      local unit = Unit.get(e)
      assert(unit.class == 1 and unit.at.x == 2 and unit.ends[1].y == 4 and require('ffi').string(unit.name) == 'abc')
    end
  end
end

function tests.a_write_through_a_lookup_counts_as_a_change(world)
  local Mass = world:struct('Mass', 'float kg;')
  local e, changed = world:spawn(Mass), world:query { changed = Mass }
  world:system('feed', { lookup_write = Mass }, function() Mass.get_mut(e).kg = 1 end)
  changed:run(function() end)
  world:tick(1)
  assert(changed:count() == 1)
end

function tests.a_system_fills_in_what_it_spawns(world)
  local Mass = world:struct('Mass', 'float kg;')
  world:system('make', {}, function() Mass.set(world:spawn('rock'), { kg = 2 }) end)
  world:tick(1)
  assert(Mass.get(world:find('rock')).kg == 2)
end

function tests.a_script_in_a_folder_named_gatun_gets_its_line(world)
  fails('/home/gatun/game.lua:1: E301', assert(loadstring('local world = ... world:despawn(5)', '@/home/gatun/game.lua')), world)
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

function tests.a_load_loses_only_what_is_accepted(world)
  local gatun, path = require 'gatun', os.tmpname()
  local old = gatun.create_world { threads = 1 }
  local hero = old:spawn(old:struct('Purse', 'int64_t gold; int gems;')(5e9, 7))
  old:system('populate', { phase = 'startup' }, function() end)
  old:tick(1)
  old:save(path)
  old:close()

  local Purse, runs = world:struct('Purse', 'int gold;'), 0
  world:system('fill', { phase = 'startup' }, function() runs = runs + 1 end)
  local problem = fails('E825', world.load, world, path)
  assert(problem:find('gems') and problem:find('Purse.gold') and problem:find('populate') and problem:find('accept_losses'))
  assert(world:entity_count() == 0)
  fails('E904', world.load, world, path, { accept_loses = true })
  fails('E904', world.load, world, path, { renamed_systems = { 'populate', 'fill' } })
  local losses = world:load(path, { accept_losses = true, renamed_systems = { populate = 'fill' } })
  os.remove(path)
  world:tick(1)
  assert(#losses == 2 and runs == 0 and Purse.get(hero).gold == 2 ^ 31 - 1)
end

function tests.another_worlds_component_is_never_taken_for_one_of_this(world)
  local other = require('gatun').create_world { threads = 1 }
  local Mass, Charge = world:struct('Mass', 'float kg;'), other:struct('Charge', 'float coulombs;')
  fails('E318', world.spawn, world, Charge)
  fails('E318', world.query, world, { read = Charge })
  fails('E318', world.system, world, 'attract', { write = Charge }, print)
  fails('E318', world.on_add, world, Charge, print)
  fails('E318', world.spawn, world, other:struct('Mass', 'int grams;'))
  other:close()
  assert(world:entity_count() == 0 and Mass.has(world:spawn(Mass)))
end

--- Returns an action that notes each entity, and leaves its loop in the chunk after the first.
local function one_chunk_at_a_time(seen)
  return function(chunks)
    local first = true
    for n in chunks do
      if not first then return end
      first = false
      for i = 0, n - 1 do seen[chunks:entity(i)] = (seen[chunks:entity(i)] or 0) + 1 end
    end
  end
end

function tests.a_loop_that_stops_early_misses_no_change(world)
  local Mass, by_query, by_system = world:struct('Mass', 'float kg;'), {}, {}
  world:spawn_many(5000, Mass)
  local query = world:query { read = Mass, changed = Mass }
  world:system('weigh', { read = Mass, added = Mass }, one_chunk_at_a_time(by_system))
  fails('broken', query.run, query, function(chunks) for _ in chunks do error('broken') end end)
  for _ = 1, 12 do
    query:run(one_chunk_at_a_time(by_query))
    world:tick(1)
  end
  for _, seen in ipairs { by_query, by_system } do
    local entities = 0
    for _, times in pairs(seen) do entities = entities + (times == 1 and 1 or 0) end
    assert(entities == 5000, entities)
  end
end

function tests.a_change_waits_while_its_entity_is_disabled(world)
  local Mass, Disabled, kg = world:struct('Mass', 'float kg;'), world:component('Disabled'), nil
  local e = world:spawn(Mass(1))
  world:system('weigh', { read = Mass, changed = Mass }, function(chunks)
    for _, mass in chunks do kg = mass[0].kg end
  end)
  world:tick(1)
  Disabled.set(e)
  Mass.get_mut(e).kg = 2
  world:tick(1)
  assert(kg == 1)
  Disabled.remove(e)
  world:tick(1)
  assert(kg == 2)
end

function tests.an_impossible_command_costs_no_other(world)
  local a, b = world:spawn(), world:spawn()
  world:system('marry', {}, function()
    world:set_parent(a, b)
    world:set_parent(b, a)
    world:spawn('guest')
  end)
  world:tick(1)
  assert(world:parent_of(a) == b and world:find('guest') and world:skipped_commands() == 1)
end

function tests.a_provisional_entity_is_resolved_or_refused(world)
  for _, storage in ipairs { 'packed', 'split' } do
    local Aim = world:struct('Aim' .. storage, 'gatun_entity at;', nil, { storage = storage })
    local Held = world:struct('Held' .. storage, 'gatun_entity at;', nil, { storage = 'sparse' })
    local Goal = world:struct('Goal' .. storage, 'gatun_entity at;', nil, { storage = storage })
    local Born = world:event('Born' .. storage, 'gatun_entity who;')
    local e = world:spawn(Aim, Held)
    Goal.set_resource()
    local remove = world:system('fire', { write = Aim, lookup_write = Held, resource_write = Goal, send = Born }, function(chunks)
      local shot = world:spawn(storage)
      for _, aim in chunks do aim[0].at = shot end
      Held.get_mut(e).at = shot
      Goal.set_resource(shot)
      fails('E314', Born.send, shot)
    end)
    world:tick(1)
    remove()
    local shot = world:find(storage)
    assert(Aim.get(e).at == shot and Held.get(e).at == shot and Goal.resource().at == shot)
  end
end

function tests.equal_worlds_hash_alike_whatever_their_nans(world)
  local ffi, other = require 'ffi', require('gatun').create_world { threads = 1 }
  for payload, each in ipairs { world, other } do
    local Mass = each:struct('Mass', 'float kg;')
    ffi.cast('uint32_t *', Mass.get_mut(each:spawn(Mass)))[0] = 0x7fc00000 + payload
  end
  local alike = world:state_hash() == other:state_hash()
  other:component('Mass').set_resource(1)
  assert(alike and world:state_hash() ~= other:state_hash())
  other:close()
end

return tests
