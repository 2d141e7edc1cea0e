-- Aiming, by dragging the mouse or with keys or a stick, and the preview of where the shot will go.
local Vector, clamp, input = tumble.Vector, tumble.Common.clamp, tumble.input

local FULL_DRAG = 120 -- Pixels of the view.
local WEAKEST = 0.2 -- Letting go of a shorter pull puts the shot back.

---@class siege.Sling
---@field rest tumble.Vector Where the pouch hangs.
---@field tuning { speed: number, stretch: number, previewSteps: integer } The marker's `data`.
---@field angle number
---@field power number From 0 to 1.
---@field grip? tumble.Vector Where the drag began.
---@field preview tumble.Pose[]
local Sling = {}
Sling.__index = Sling

---@param marker tumble.Body
---@return siege.Sling
function Sling.create(marker)
  return setmetatable({ rest = marker.position, tuning = marker.data, angle = -0.6, power = 0, preview = {} }, Sling)
end

---@return tumble.Vector
function Sling:pouch()
  local pull = Vector.rotate({ self.power * self.tuning.stretch, 0 }, self.angle)
  return Vector.sub(self.rest, pull)
end

---@param shot tumble.Body
---@return tumble.Body shot
function Sling:launch(shot)
  shot:setPosition(self:pouch())
  shot:setVelocity(Vector.rotate({ self.power * self.tuning.speed, 0 }, self.angle))
  return shot
end

---Lets the engine play a copy of the shot forward, which leaves no trace on the world.
---@param shot tumble.Body
function Sling:foresee(shot)
  local ghost = self:launch(shot:clone())
  tumble.world:add(ghost)
  self.preview = tumble.engine:predict(ghost, self.tuning.previewSteps)
  ghost:remove()
end

---@param shot tumble.Body
---@return boolean fired
function Sling:aim(shot)
  local angle, power, fired = self.angle, self.power, input.pressed("fire")
  local pointer = Vector.create(input.pointer())
  if input.pressed("pull") then self.grip = pointer end
  if self.grip then
    local pull = Vector.sub(self.grip, pointer)
    self.angle, self.power = math.atan2(pull.y, pull.x), math.min(1, Vector.magnitude(pull) / FULL_DRAG)
    if not input.down("pull") then
      fired, self.grip = true, nil
    end
  elseif input.device() ~= "mouse" then
    self.angle = clamp(angle + 0.008 * input.axis("up", "down"), -1.5, 0.5)
    self.power = power == 0 and 0.75 or clamp(power + 0.006 * input.axis("left", "right"), WEAKEST, 1)
  else
    self.power = 0
  end

  if self.power < WEAKEST then
    self.preview = {}
    return false
  end
  if angle ~= self.angle or power ~= self.power or #self.preview == 0 then self:foresee(shot) end
  return fired
end

return Sling
