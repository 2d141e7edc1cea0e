-- A player who drags the mouse to lob each shot at the nearest oni.
local test = tumble.test

local player = {}

function player.battle() return tumble.scene.current().battle end

function player.isOver() return tumble.scene.current() == require("scenes.scroll") end

-- Fires, and watches until it is time for the next shot.
function player.shoot(angle, power, watch)
  test.drag(400, 200, 400 - 120 * power * math.cos(angle), 200 - 120 * power * math.sin(angle), 1)
  test.stepUntil(function()
    if watch then watch() end
    return player.battle().state ~= "watching"
  end)
  if player.isOver() then test.step(30) end
end

-- The power that takes a shot through the target, by school physics.
local function powerFor(sling, angle, target)
  local gravity, power = 1000 / 3600, 1
  for _ = 1, 3 do -- The pouch moves with the power.
    local pulled = power * sling.tuning.stretch
    local dx = target.x - sling.rest.x + pulled * math.cos(angle)
    local dy = target.y - sling.rest.y + pulled * math.sin(angle)
    local fall = math.max(1, dy - dx * math.tan(angle))
    power = math.min(1, dx / math.cos(angle) * math.sqrt(gravity / 2 / fall) / sling.tuning.speed)
  end
  return power
end

function player.attack(angle, watch)
  while not player.isOver() do
    local oni = player.battle().level:find("oni")
    table.sort(oni, function(a, b) return a.x < b.x end)
    player.shoot(angle, oni[1] and powerFor(player.battle().sling, angle, oni[1]) or 1, watch)
  end
  return player.battle().state
end

return player
