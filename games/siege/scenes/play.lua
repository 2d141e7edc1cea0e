-- A battle with the player at the sling.
local Battle = require("battle")
local View = require("view.battle")
local castles = require("castles")
local status = require("view.status")
local sounds = require("sounds")

local input, scene = tumble.input, tumble.scene

local play = {}

---@param level tumble.Composite
local function listen(level)
  level:on("loaded fired split blast won lost", function(event) sounds[event.name]:play() end)
  level:on("hurt", function(event)
    if event.speed > 3 then sounds.knock:play({ volume = event.speed / 30, pitch = 0.7 + 0.6 * math.random() }) end
  end)
  level:on("broken", function(event)
    local sound = sounds.breaking[event.body.data.material]
    if sound then sound:play({ pitch = 0.85 + 0.3 * math.random(), pan = 0.3 }) end
  end)
end

---@param path string
function play:enter(path)
  local battle = Battle.create(path)
  local level, views = battle.level, battle.level.data.views
  self.path, self.battle, self.view = path, battle, View.create(battle)
  listen(level)

  self.view:look(views.castle, 0)
  self.view:look(views.field, 1.2, 0.4)
  level:on("fired", function() self.view:look(views.castle, 1.1, 0.2) end)
  level:on("loaded", function() self.view:look(views.field, 0.7) end)
  level:on("broken", function(event)
    if event.body.label ~= "oni" or battle:oniLeft() > 0 then return end
    tumble.engine.timing.timeScale = 0.2 -- The last one goes in slow motion.
    tumble.timer.tween(1.2, tumble.engine.timing, { timeScale = 1 }, { ease = "cubicIn" })
  end)
  level:on("won", function() castles.record(path, battle:result()) end)
  level:on("won lost", function() scene.push("scenes.scroll", path, battle) end)
end

function play.leave() tumble.engine.timing.timeScale = 1 end
function play:cover() self.battle.sling.grip = nil end

function play:update()
  if input.pressed("restart") then scene.switch(play, self.path) end
  if input.pressed("back") then scene.push("scenes.scroll", self.path, self.battle) end
  local sling = self.battle.sling
  local notch = math.floor(12 * sling.power)
  self.battle:update()
  if math.floor(12 * sling.power) > notch then sounds.creak:play({ pitch = 1 + sling.power }) end
  self.view:update()
end

function play:draw()
  self.view:draw(true)
  status.draw(self.battle, self.view.theme.text)
end

return play
