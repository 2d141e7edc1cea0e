-- What flies about when things break: shards, dust, fireworks and points.
local ink = require("view.ink")

local Vector, graphics, timer = tumble.Vector, tumble.graphics, tumble.timer

local FIREWORKS = { "#ffd76a", "#ff6f61", "#7fe0d0" }

---Shards are real bodies, but touch only the ground, so they cannot change the battle.
---@param body tumble.Body
local function shatter(body)
  for _ = 1, math.min(8, body.area / 220) do
    local corner = Vector.sub(tumble.Common.choose(body.vertices), body.position)
    local place = Vector.add(body.position, Vector.mult(corner, math.random()))
    local shard = tumble.Bodies.polygon(place.x, place.y, math.random(3, 4), math.random(6, 11), {
      velocity = { body.velocity.x / 3 + math.random(-2, 2), -3 * math.random() },
      angularVelocity = 0.6 * math.random() - 0.3,
      collisionFilter = { category = 4, mask = 2 },
      render = { fillStyle = body.render.fillStyle, strokeStyle = ink.BLACK, lineWidth = 1.5 },
    })
    tumble.world:add(shard)
    local fade = { delay = 1 + math.random(), done = function() shard:remove() end, global = true }
    timer.tween(0.4, shard, { render = { opacity = 0 } }, fade)
  end
end

---@param level tumble.Composite
---@return fun() draw
return function(level)
  local dust = graphics.particles({ color = ink.PAPER, size = { 8, 26, 0 }, life = { 0.3, 0.7 }, drag = 0.08 })
  local sparks = graphics.particles({ size = 4, stretch = 3, drag = 0.06, gravity = 0.15, life = { 0.6, 1.2 } })
  local labels = {}

  level:on("hurt", function(event) dust:emit(event.speed / 5, event.point, { scale = 0.5 }) end)
  level:on("split", function(event) dust:emit(8, event.point) end)
  level:on("blast", function(event)
    dust:emit(20, event.point, { color = { "#fff6d0", ink.GOLD, ink.RED }, scale = { 1.5, 3 }, speed = { 1, 8 } })
    for ring, color in ipairs(FIREWORKS) do
      local speed = event.radius * ring / 40
      sparks:emit(25 * ring, event.point, { color = color, speed = { 0.9 * speed, speed } })
    end
    tumble.camera.shake(14)
  end)
  level:on("broken", function(event)
    local body = event.body
    local isOni = body.label == "oni"
    dust:emit(isOni and 16 or 4, body.position, { speed = { 1, 4 } })
    if isOni then sparks:emit(14, body.position, { color = body.render.fillStyle, speed = { 4, 7 } }) end
    if not body.data.points then return end
    if not isOni then shatter(body) end
    tumble.camera.shake(isOni and 6 or 3)

    local label = { text = body.data.points, x = body.x, y = body.y, size = isOni and 32 or 19, scale = 1 }
    labels[#labels + 1] = label
    timer.tween(0.8, label, { y = body.y - 60 }, { ease = "cubicOut", global = true })
    timer.tween(
      0.2,
      label,
      { scale = 0 },
      { delay = 0.7, done = function() table.remove(labels, 1) end, global = true }
    )
  end)

  return function()
    dust:draw()
    sparks:draw()
    for _, label in ipairs(labels) do
      graphics.push(label.x, label.y, 0, label.scale)
      graphics.text(label.text, 0, 0, { size = label.size, bold = true, align = "center", outline = ink.BLACK })
      graphics.pop()
    end
  end
end
