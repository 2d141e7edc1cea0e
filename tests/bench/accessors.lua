-- The same loops for tumble and for LOVE. Gives nanoseconds a call and bytes of garbage a call.
local BODIES, PASSES = 10000, 100

local LOOPS = {
  { "read position", "local x, y = body:getPosition() sum = sum + x + y" },
  { "read angle", "sum = sum + body:getAngle()" },
  {
    "read velocity",
    "local v = body:getVelocity() sum = sum + v.x + v.y",
    "local x, y = body:getLinearVelocity() sum = sum + x + y",
  },
  { "set position", "body:setPosition(50 * i, pass / 100)" },
  { "set angle", "body:setAngle(pass / 100)" },
  { "set velocity", "body:setVelocity(pass, 1)", "body:setLinearVelocity(pass, 1)" },
}

local TEMPLATE = [[
  local bodies, sum = ..., 0
  for pass = 1, %d do
    for i = 1, #bodies do
      local body = bodies[i]
      %s
    end
  end
  return sum]]

return function(makeBody, isLove)
  local bodies, results = {}, {}
  for i = 1, BODIES do
    bodies[i] = makeBody(50 * i, 0)
  end
  for i, loop in ipairs(LOOPS) do
    local run = assert(loadstring(TEMPLATE:format(PASSES, isLove and loop[3] or loop[2])))
    local samples = {}
    run(bodies)
    collectgarbage("stop")
    local before = collectgarbage("count")
    for round = 1, 5 do
      local start = os.clock()
      run(bodies)
      samples[round] = (os.clock() - start) * 1e9 / (BODIES * PASSES)
    end
    local garbage = math.floor((collectgarbage("count") - before) * 1024 / (5 * BODIES * PASSES) + 0.5)
    collectgarbage("restart")
    table.sort(samples)
    results[i] = { name = loop[1], ns = samples[3], garbage = garbage }
  end
  return results
end
