-- Plays with the keys alone. Places are columns of the map.
local test = tumble.test
local pilot = {}

local function journey() return require("scenes.journey") end

local function steer(column)
  local wick = journey().wick
  local gap = column * 16 - wick.body.x - wick.vx * 5
  test[gap > 2 and "press" or "release"]("right")
  test[gap < -2 and "press" or "release"]("left")
  return math.abs(column * 16 - wick.body.x) < 4
end

---Heads for the column until `done` is true, or else until it stands there.
function pilot.run(column, done)
  test.stepUntil(function()
    local arrived = steer(column)
    if done then return done() end
    return arrived and journey().wick.floor
  end, 900)
  test.release("left")
  test.release("right")
end

---Jumps towards the column, and gives what it lands on.
function pilot.jump(column)
  test.step()
  test.press("jump")
  test.step()
  pilot.run(column, function() return journey().wick.floor or journey().wick.isOut end)
  test.release("jump")
  return journey().wick.floor
end

---Waits for the next of a class to be where `ready` wants it, and gives it.
function pilot.await(class, ready)
  local nearest
  for _, body in ipairs(journey().level:find(class)) do
    local ahead = body.home.x > journey().wick.body.x - 32
    if ahead and (not nearest or body.x < nearest.x) then nearest = body end
  end
  test.stepUntil(function() return ready(nearest.x / 16, nearest.y / 16, nearest.render.sprite.xScale) end, 900)
  return nearest
end

---Starts from a place further on, in columns and rows.
function pilot.skipTo(column, row)
  journey().wick:appear({ column * 16, row * 16 - 9 })
  test.step(3)
end

local run, jump, await = pilot.run, pilot.jump, pilot.await

---The whole way, a lantern at a time.
pilot.legs = {
  function()
    run(27.5)
    await("snail", function(x) return x > 33 end)
    run(28.5)
    jump(31)
    run(33.5)
    jump(36.7)
    jump(41)
    run(42.5)
    jump(46.5)
    jump(49)
    run(52)
  end,
  function()
    run(53.5)
    jump(57)
    run(58.5)
    jump(61)
    run(63.5)
    await("snail", function(x) return x > 69 end)
    jump(65.7)
    await("snail", function(x, _, facing) return x < 68.5 and facing < 0 end)
    jump(70.5)
    run(83)
  end,
  function()
    run(84.3)
    await("ferry", function(x) return x < 87.1 end)
    jump(87)
    await("ferry", function(x) return x > 96.8 end)
    jump(100)
    run(109.1)
    jump(110.3)
    jump(112)
    run(116.5)
    await("moth", function(_, y) return y > 18 end)
    jump(121)
    run(124)
  end,
  function()
    run(126.5)
    jump(129)
    run(134.5, function() return journey().wick.vy < -7 end)
    run(138)
    run(142.5)
    jump(146)
    jump(150)
    jump(154)
    jump(158)
    run(160)
  end,
  function()
    run(162.5)
    await("lift", function(_, y) return y > 19.1 end)
    jump(165.5)
    await("lift", function(_, y) return y < 14.6 end)
    jump(168.6)
    await("moth", function(_, y) return y < 10 end)
    run(175.5)
    await("snail", function(x) return x < 177.8 end)
    jump(180)
    run(183, function() return tumble.scene.current() ~= journey() end)
  end,
}

return pilot
