-- Stock luajit hosts Gatun: LUA_PATH='DIST/lua/?.lua' luajit movers.lua
local gatun = require 'gatun'
local world = gatun.world()
local Position = world:struct('Position', 'float x, y, z;')
local Velocity = world:struct('Velocity', 'float x, y, z;')

local player = world:spawn('player', Velocity(2, 0, 0))
Position.set(player, { x = 1, y = 2, z = 3 })
Position.get_mut(player).y = 5

world:system('move', { write = { Position }, read = { Velocity } }, function(chunks, dt)
  for n, p, v in chunks do
    for i = 0, n - 1 do p[i].x = p[i].x + v[i].x * dt end
  end
end)
for _ = 1, 1000 do world:tick(0.5) end

local file = os.tmpname()
world:save(file)
world:despawn(player)
world:load(file)
os.remove(file)

local at = Position.get(world:find('player'))
print(at.x .. ' ' .. at.y)
world:close()

-- Output:
-- | 1001 5
