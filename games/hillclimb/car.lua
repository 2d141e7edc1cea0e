-- Drives prefabs/car.json. Every constraint tagged "axle" is powered, so a mod may add wheels.

---@class hillclimb.Car
---@field parts tumble.Composite
---@field chassis tumble.Body
---@field head tumble.Body
---@field axles tumble.Constraint[]
---@field wheels tumble.Body[]
---@field tuning table<string, number> The prefab's `data`.
---@field throttle number
---@field airSteps integer How long the wheels have been off the ground.
local Car = {}
Car.__index = Car

---@param parts tumble.Composite
---@return hillclimb.Car
function Car.create(parts)
  return setmetatable({
    parts = parts,
    chassis = parts:get("chassis"),
    head = parts:get("driver/head"),
    axles = parts:find("axle"),
    wheels = parts:find("wheel"),
    tuning = parts.data,
    throttle = 0,
    airSteps = 0,
  }, Car)
end

---@param body tumble.Body
---@return tumble.Hit? hit Where it rests on something solid.
function Car.footing(body)
  for _, hit in ipairs(body:touching()) do
    if not hit.isSensor then return hit end
  end
end

---@return boolean
function Car:isAirborne()
  for _, wheel in ipairs(self.wheels) do
    if Car.footing(wheel) then return false end
  end
  return not Car.footing(self.chassis)
end

---On the ground the pedals turn the wheels. In the air they tilt the car: gas lifts the nose.
---@param throttle number From -1, for the brake and reverse, to 1.
function Car:drive(throttle)
  local tuning, chassis, airborne = self.tuning, self.chassis, self:isAirborne()
  local weight = tumble.engine.gravity.y -- Full power would only somersault a car on the moon.
  local effort = weight * math.max(math.abs(throttle), tuning.engineBrake) * (airborne and tuning.airEffort or 1)
  if not airborne and throttle * chassis.angularVelocity < -tuning.topWheelie then effort = effort / 2 end
  for _, axle in ipairs(self.axles) do
    axle.motorSpeed = throttle > 0 and tuning.topSpin or throttle < 0 and -tuning.reverseSpin or 0
    axle.maxMotorForce = effort * tuning.torque / #self.axles
  end
  self.airSteps = airborne and self.airSteps + 1 or 0
  if -throttle * chassis.angularVelocity < tuning.topTilt then
    local grip = math.min(1, self.airSteps / tuning.tiltSteps) -- It builds up, so that a small hop is safe.
    chassis.torque = -throttle * weight * tuning.airTorque * grip * grip
  end
  self.throttle = throttle
end

function Car:park()
  for _, axle in ipairs(self.axles) do
    axle.motorSpeed, axle.maxMotorForce = 0, 0.6 * self.tuning.torque / #self.axles
  end
  self.throttle = 0
end

---@return number revs About 0 at rest, and 1 flat out.
function Car:revs() return math.abs(self.wheels[1].angularVelocity) / self.tuning.topSpin end

---Lets go of the driver, who is a ragdoll from here on.
function Car:eject()
  self.parts:remove(self.parts:find("belt"))
  for _, joint in ipairs(self.parts:find("muscle")) do
    joint.frequency = 0.3
  end
end

return Car
