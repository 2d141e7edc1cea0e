-- A race with the player at the pedals.
local Race = require("race")
local View = require("view.race")
local courses = require("courses")
local hud = require("view.hud")
local sounds = require("sounds")

local input, scene, timer = tumble.input, tumble.scene, tumble.timer

local play = {}

---@param course hillclimb.Course
function play:enter(course)
  local race = Race.create(course.path)
  self.course, self.race, self.view = course, race, View.create(race, 130)
  self.engine = sounds.engine:play({ volume = 0 })

  race:on("coin fuel stunt smash won lost", function(event) sounds[event.name]:play() end)
  race:on("bump", function(event) sounds.bump:play({ volume = event.speed / 8 }) end)
  race:on("won lost", function(event)
    local isBest = event.name == "won" and courses.record(course, race.time)
    timer.after(1.3, function() scene.push("scenes.panel", course, race, event.text, isBest) end)
  end)
  timer.every(0.5, function()
    if race.fuel < hud.LOW_FUEL and not race.outcome then sounds.warning:play() end
  end)
end

function play:leave() self.engine:stop(0.1) end
function play:cover() self.engine.volume = 0 end

---@param dt number
function play:update(dt)
  local race = self.race
  if input.pressed("restart") then scene.switch(play, self.course) end
  if input.pressed("back") and not race.outcome then scene.push("scenes.panel", self.course, race, "Paused") end
  race:update(dt, input.axis("brake", "gas"))
  self.view:update()

  local effort = math.abs(race.car.throttle)
  local running = race.fuel > 0 and not race.outcome
  self.engine.pitch = self.engine.pitch + 0.15 * (0.9 + 1.7 * race.car:revs() + 0.4 * effort - self.engine.pitch)
  self.engine.volume = running and 0.3 + 0.25 * effort or 0.9 * self.engine.volume
end

function play:draw()
  self.view:draw()
  hud.draw(self.race, self.course)
end

return play
