-- The card that comes down over a race when it is won, lost or paused.
local Menu = require("view.menu")
local courses = require("courses")
local ui = require("view.ui")

local graphics, scene = tumble.graphics, tumble.scene

local panel = {}

---@param course hillclimb.Course
---@param race hillclimb.Race
---@param heading string
---@param isBest? boolean
function panel:enter(course, race, heading, isBest)
  self.course, self.race, self.heading, self.isBest = course, race, heading, isBest
  local following = race.outcome == "won" and courses.after(course)
  local items = {
    { text = "Drive again", choose = function() scene.switch("scenes.play", course) end },
    { text = "Courses", choose = function() scene.switch("scenes.title", course.path) end },
  }
  if following then
    table.insert(items, 1, { text = "Next course", choose = function() scene.switch("scenes.play", following) end })
  elseif not race.outcome then
    table.insert(items, 1, { text = "Carry on", choose = scene.pop })
  end
  self.menu, self.drop = Menu.create(items, 560, 286), -480
  tumble.paused = not race.outcome
  tumble.timer.tween(0.4, self, { drop = 0 }, { ease = "backOut", whilePaused = true })
end

function panel.leave() tumble.paused = false end

function panel:update()
  if tumble.input.pressed("restart") then
    scene.switch("scenes.play", self.course)
  elseif tumble.input.pressed("back") and self.race.outcome then
    scene.switch("scenes.title", self.course.path)
  elseif tumble.input.pressed("back") then
    scene.pop()
  else
    self.menu:update()
  end
end

function panel:draw()
  local race, course = self.race, self.course
  local won = race.outcome == "won"
  graphics.push(0, self.drop)
  ui.card(536, 78, 368, 222 + 44 * #self.menu.items, "#3b3563", 20)
  ui.text(self.heading, 720, 118, 38, "center", race.outcome == "lost" and ui.RED or ui.GOLD)
  local progress = math.max(0, math.floor(100 * race.car.chassis.x / race.finish.x))
  ui.text(won and ui.clock(race.time) or progress .. "% of the way", 720, 169, won and 40 or 26, "center")
  local coins = ("%d of %d coins"):format(race.coins, race.allCoins)
  ui.text(self.isBest and "Your best yet! " .. coins or coins, 720, 210, 16, "center")
  for place, seconds in ipairs(course.medals) do
    graphics.push(478 + 106 * place, 252)
    graphics.fade(won and courses.medal(course, race.time) == place and 1 or 0.4)
    ui.medal(0, 0, place)
    ui.text(seconds .. " s", 19, 0, 17)
    graphics.pop()
  end
  self.menu:draw()
  graphics.pop()
end

return panel
