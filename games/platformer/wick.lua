-- The hero: how it runs, jumps and looks. Its numbers are in prefabs/wick.json.
local dusk, tunes = require("dusk"), require("tunes")
local graphics, input, timer = tumble.graphics, tumble.input, tumble.timer
local sheet = graphics.loadSheet("assets/wick.json")

---@class Wick
---@field body tumble.Body
---@field animation tumble.Animation
---@field vx number
---@field vy number
---@field facing number 1 or -1.
---@field squash number Above 0 it is wide and short; below, tall and thin.
---@field airborne integer Steps since it stood on something.
---@field wish integer Steps for which a press of jump still counts.
---@field floor? tumble.Body
---@field sprung? boolean It was thrown up, so letting go of jump does not cut the rise short.
---@field isOut? boolean
local Wick = {}
Wick.__index = Wick

---@param level tumble.Composite
---@param place tumble.Point
---@return Wick
function Wick.create(level, place)
  local prefab = tumble.Level.load("prefabs/wick.json")
  local self = setmetatable({ body = prefab:get("wick"), animation = sheet:animation("idle"), facing = 1 }, Wick)
  level:add(prefab)
  self:appear(place)
  return self
end

---@param place tumble.Point
function Wick:appear(place)
  self.body:setPosition(place)
  self.vx, self.vy, self.airborne, self.wish, self.isOut = 0, 0, 0, 0, false
  self:wobble(-0.5)
end

---@param squash number
function Wick:wobble(squash)
  self.squash = squash
  timer.tween(0.25, self, { squash = 0 }, { ease = "backOut" })
end

---@param speed number
---@param sprung? boolean
function Wick:launch(speed, sprung)
  self.vy, self.sprung, self.wish, self.airborne = -speed, sprung, 0, self.body.data.graceSteps
  self:wobble(-0.3)
end

function Wick:update()
  if self.isOut then return end
  local body, feel, steer = self.body, self.body.data, input.axis("left", "right")
  local grip = self.floor and feel.grip or feel.airGrip
  self.vx = self.vx + tumble.Common.clamp(steer * feel.speed - self.vx, -grip, grip)
  if steer ~= 0 then self.facing = tumble.Common.sign(steer) end

  -- A jump counts if it is pressed just before landing, or just after running off an edge.
  self.wish = input.pressed("jump") and feel.graceSteps or self.wish - 1
  if self.wish > 0 and self.airborne < feel.graceSteps then
    self:launch(feel.jump)
    tunes.jump:play({ pitch = 0.95 + math.random() / 10 })
    dusk.dust:emit(5, body.x, body.y + 8)
  end
  local soaring = self.vy < 0 and (self.sprung or input.down("jump"))
  self.vy = math.min(self.vy + (soaring and feel.gravity or feel.dropGravity), feel.fastestFall)

  local moved = body:moveAndSlide({ self.vx, self.vy }, { dropThrough = input.down("drop") })
  if moved.floor and self.vy > 3 then
    self:wobble(self.vy / 16)
    tunes.land:play()
    dusk.dust:emit(8, body.x, body.y + 8)
  end
  self.vx, self.vy, self.floor = moved.velocity.x, moved.velocity.y, moved.floor
  self.airborne = moved.floor and 0 or self.airborne + 1

  self.animation:play(self.floor and (steer == 0 and "idle" or "run") or self.vy < 0 and "jump" or "fall")
  if math.random() < 0.15 then dusk.embers:emit(1, body.x, body.y - 14) end
end

function Wick:draw()
  if self.isOut then return end
  local x, y = self.body:getDrawPose()
  dusk.glow(x, y - 12, 44)
  graphics.sprite(self.animation, x, y + 8, {
    anchor = "bottom",
    flipX = self.facing < 0,
    scaleX = 1 + self.squash,
    scaleY = 1 - self.squash,
  })
end

return Wick
