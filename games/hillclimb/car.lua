-- Driving a car assembly. A level may give it any number of wheels, at any depth: they are the
-- bodies tagged "wheel".
local Vector, graphics = tumble.Vector, tumble.graphics

local TOP_SPIN = 0.65 -- radians per step
local TORQUE = 0.0095 -- for each unit of the car's mass, shared among its wheels
local AIR_CONTROL = 0.0006 -- the same, to tilt it in a jump

---@class Car
---@field assembly tumble.Composite
---@field chassis tumble.Body
---@field wheels tumble.Body[]
---@field mass number
local Car = {}
Car.__index = Car

---@param assembly tumble.Composite
---@return Car
function Car.new(assembly)
  local mass = 0
  for _, body in ipairs(assembly:allBodies()) do
    mass = mass + body.mass
    body.frictionAir = 0.004
  end
  local car = { assembly = assembly, chassis = assembly:get("chassis"), wheels = assembly:find("wheel"), mass = mass }
  return setmetatable(car, Car)
end

---@return boolean
function Car:isAirborne()
  for _, body in ipairs(self.assembly:allBodies()) do
    for _, hit in ipairs(body:touching()) do
      if not hit.isSensor then return false end
    end
  end
  return true
end

---@return boolean
function Car:isStuck() return math.cos(self.chassis.angle) < 0.2 and self.chassis.speed < 0.5 end

---@param throttle number From -1, for the brake and reverse, to 1.
function Car:drive(throttle)
  local chassis = self.chassis
  for _, wheel in ipairs(self.wheels) do
    local spin = (wheel.angularVelocity - chassis.angularVelocity) / TOP_SPIN
    local effort = throttle == 0 and -0.3 * spin or throttle * math.min(1, 3 * (1 - throttle * spin))
    wheel.torque = effort * TORQUE * self.mass / #self.wheels
  end
  if self:isAirborne() then chassis.torque = -throttle * AIR_CONTROL * self.mass end
end

---Sets the car upright and still, just above the ground.
---@param ground tumble.Body
function Car:rescue(ground)
  local x, y = self.chassis:getPosition()
  local highest = math.huge
  for along = -260, 260, 130 do
    local hit = tumble.Query.ray({ ground }, { x + along, -10000 }, { x + along, 10000 })[1]
    highest = math.min(highest, hit and hit.point.y or y)
  end
  self.assembly:rotate(-self.chassis.angle, { x, y }):translate(0, highest - 90 - y)
  for _, body in ipairs(self.assembly:allBodies()) do
    body:setVelocity(0, 0)
    body:setAngularVelocity(0)
  end
end

---Points on a body, where it is being drawn.
---@param body tumble.Body
---@param points number[][]
---@return tumble.Vector[]
local function on(body, points)
  local x, y, angle = body:getDrawPose()
  return tumble.Common.map(points, function(point) return Vector.add({ x, y }, Vector.rotate(point, angle)) end)
end

function Car:drawCabin()
  local cabin = on(self.chassis, { { -45, -19 }, { -35, -48 }, { 10, -48 }, { 32, -19 } })
  local head = on(self.chassis, { { -8, -30 } })[1]
  graphics.polygon(cabin, { fill = "#e9f6fb", stroke = "#8d1f28", lineWidth = 4 })
  graphics.circle(head.x, head.y, 10, "#f4a261")
end

function Car:drawSpokes()
  for _, wheel in ipairs(self.wheels) do
    local reach = 0.6 * (wheel.circleRadius or 0)
    graphics.line(on(wheel, { { -reach, 0 }, { reach, 0 } }), { stroke = "#d9dde8", lineWidth = 3 })
    graphics.line(on(wheel, { { 0, -reach }, { 0, reach } }), { stroke = "#d9dde8", lineWidth = 3 })
  end
end

return Car
