-- Lua and Java systems in one schedule. The argument is the class path of Physics.java.
local gatun = require 'gatun'
gatun.start { class_path = arg[1] }

local world = gatun.world()
local Position = world:struct('Position', 'float x, y, z;')
local Velocity = world:component('Velocity')
local player = world:spawn('player', Position(1, 2, 3), Velocity(8, 0, 0))

world:java_system('Physics.drag')
world:system('move', { write = { Position }, read = { Velocity } }, function(chunks, dt)
  for n, p, v in chunks do
    for i = 0, n - 1 do p[i].x = p[i].x + v[i].x * dt end
  end
end)

for _ = 1, 2 do
  world:tick(1)
  print(('at %g, speed %g'):format(Position.get(player).x, Velocity.get(player).x))
end
world:close()

-- Output:
-- | at 5, speed 4
-- | at 7, speed 2
