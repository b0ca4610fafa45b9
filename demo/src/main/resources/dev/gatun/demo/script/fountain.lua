-- A particle fountain. Copy it, pass the copy to --input, and save an edit while it runs.
local world = require('gatun').world()

local Position = world:component('Position') -- The renderer's own components, from Java.
local Color = world:component('Color')
local Sprite = world:component('Sprite')
local Drop = world:struct('Drop', 'float vx, vy, vz, age;')

local GRAVITY, LIFE, BOUNCE, JETS = 9.8, 3.2, 0.35, 7

world:setup(function()
  world:spawn_many(entities, Position(0, -100, 0), Color, Sprite(0.07), Drop)
  local drops = world:query { write = { Drop } }
  drops:run(function(chunks)
    for n, drop in chunks do
      for i = 0, n - 1 do drop[i].age = LIFE * math.random() end
    end
  end)
  drops:close()
end)

-- A third of the drops rise from the middle, and the rest from a turning ring of jets.
local function launch(drop, elapsed)
  local angle, outward, upward = 2 * math.pi * math.random(), 0.7 * math.random(), 11.5
  if math.random() > 1 / 3 then
    angle = 2 * math.pi * math.random(JETS) / JETS + 0.25 * elapsed + 0.07 * math.random()
    outward, upward = 2.4 + 0.25 * math.random(), 8
  end
  drop.vx, drop.vz = outward * math.cos(angle), outward * math.sin(angle)
  drop.vy = upward * (0.96 + 0.04 * math.random())
end

world:system('fly', { write = { Position, Drop } }, function(chunks, dt, elapsed)
  for n, at, drops in chunks do
    local x, y, z = at.x, at.y, at.z
    for i = 0, n - 1 do
      local drop, step = drops[i], dt
      drop.age = drop.age + dt
      if drop.age > LIFE then
        drop.age = drop.age - LIFE
        x[i], y[i], z[i], step = 0, 0, 0, drop.age
        launch(drop, elapsed)
      end
      drop.vy = drop.vy - GRAVITY * step
      x[i], y[i], z[i] = x[i] + drop.vx * step, y[i] + drop.vy * step, z[i] + drop.vz * step
      if y[i] < 0 and y[i] > -1 then
        y[i], drop.vy = 0, -BOUNCE * drop.vy * math.random()
        drop.vx, drop.vz = 0.7 * drop.vx + math.random() - 0.5, 0.7 * drop.vz + math.random() - 0.5
      end
    end
  end
end)

world:system('cool', { write = { Color }, read = { Drop } }, function(chunks)
  local brightness = 9000 / entities -- The global is the value of --entities, or a save's count.
  for n, color, drops in chunks do
    for i = 0, n - 1 do
      local left = 1 - drops[i].age / LIFE
      color[i].red = brightness * left ^ 4
      color[i].green = brightness * left ^ 1.5 * 0.8
      color[i].blue = brightness * left ^ 0.5 * 1.2
    end
  end
end)
