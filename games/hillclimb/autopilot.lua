-- The driver behind the title screen: flat out, unless the nose is too high for the ground ahead.

---@param race hillclimb.Race
---@return number throttle
return function(race)
  local chassis = race.car.chassis
  local airborne = race.car:isAirborne()
  local ahead = chassis.x + chassis.velocity.x * (airborne and 16 or 2)
  local slope = math.atan2(race:groundAt(ahead + 60) - race:groundAt(ahead - 60), 120)
  local lean = chassis.angle + 14 * chassis.angularVelocity - tumble.Common.clamp(slope, -0.6, 0.4)
  lean = (lean + math.pi) % (2 * math.pi) - math.pi
  if airborne then return lean > 0.1 and 1 or lean < -0.1 and -1 or 0 end
  return lean > -0.6 and 1 or 0
end
