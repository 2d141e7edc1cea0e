local world = love.physics.newWorld(0, 0)
local results = dofile("tests/bench/accessors.lua")(function(x, y)
  local body = love.physics.newBody(world, x, y, "dynamic")
  love.physics.newFixture(body, love.physics.newCircleShape(10))
  return body
end, true)
for _, result in ipairs(results) do
  print(result.ns)
end
love.event.quit()
