-- Drive over the hills to the flag, and pick up the coins on the way.
local Car = require("car")
local scenery = require("scenery")

local camera, graphics, input = tumble.camera, tumble.graphics, tumble.input

---@type tumble.Composite, Car, tumble.Body
local level, car, finish
local coins, allCoins, time, won = 0, 0, 0, false

---@param hit tumble.Hit
local function onTouch(hit)
  if hit.other.label == "coin" then
    hit.other:remove()
    coins = coins + 1
  elseif hit.other == finish and not won then
    won = true
    print(("Finished in %.1f s with %d of %d coins"):format(time, coins, allCoins))
  end
end

local function restart()
  level = tumble.Level.load("levels/hills.json")
  tumble.world:clear():add(level)
  car, finish = Car.new(level:get("car")), level:get("finish")
  coins, allCoins, time, won = 0, #level:find("coin"), 0, false
  car.assembly:on("collisionStart", onTouch) -- Hears for every body in the car, however deep.
  camera.follow(car.chassis, { offset = { 120, -70 }, lead = 10, smoothing = 0.9 })
end

function tumble.load()
  tumble.window.set({ title = "Hill Climb" })
  input.bind({ gas = { "right", "d" }, brake = { "left", "a" }, rescue = "space", restart = "r" })
  if tumble.headless then input.press("gas") end -- Nobody is at the keys.
  restart()
end

---@param dt number
function tumble.update(dt)
  if input.pressed("escape") then tumble.quit() end
  if input.pressed("restart") then restart() end
  if input.pressed("rescue") then car:rescue(level:get("ground")) end
  car:drive(won and 0 or input.axis("brake", "gas"))
  if not won then time = time + dt end
end

local function drawStatus()
  local width = tumble.window.size()
  local ink = { color = "#1d3557", size = 22 }
  graphics.circle(28, 30, 10, { fill = "#ffd23f", stroke = "#b8860b", lineWidth = 3 })
  graphics.text(("%d / %d"):format(coins, allCoins), 48, 17, ink)
  graphics.text(("%.1f s"):format(time), width - 110, 17, ink)
  graphics.rectangle(width / 2 - 150, 26, 300, 8, "#1d355740")
  graphics.rectangle(width / 2 - 150, 26, 300 * tumble.Common.clamp(car.chassis.x / finish.x, 0, 1), 8, "#e63946")

  local message = won and "You made it! R to drive again"
    or car:isStuck() and "Space to get back on your wheels"
    or time < 4 and "Right to drive, left to brake"
  if message then graphics.text(message, width / 2, 110, { color = "#1d3557", size = 28, align = "center" }) end
end

function tumble.draw()
  scenery.drawMountains(camera.toWorld(0, 0))
  camera.draw(function()
    scenery.drawFlag(finish.x, finish.bounds.max.y)
    car:drawCabin()
  end)
  graphics.drawWorld()
  camera.draw(function() car:drawSpokes() end)
  drawStatus()
end
