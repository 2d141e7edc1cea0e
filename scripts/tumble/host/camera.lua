-- The camera moves once a step, like a body, and is drawn between its last two places.
local check = require("tumble.check")
local host = require("tumble.host.display")

---@class tumble.Camera
local camera = {}

---@class tumble.FollowOptions
---@field offset? tumble.Point From the body to the middle of the view.
---@field smoothing? number The share of the distance left after each step, from 0 to 1. Default 0.85.
---@field lead? number Looks this many steps of the body's velocity ahead. Default 0.

-- The middle of the view. Nil keeps the world's origin at the top left, whatever the view's size.
local x, y, lastX, lastY
local zoom = 1
local following

local SET_OPTIONS = { x = true, y = true, zoom = true }
local FOLLOW_OPTIONS = { offset = true, smoothing = true, lead = true }

---@return number x The middle of the view, in the world.
---@return number y
---@return number zoom
function camera.get()
  if x then return x, y, zoom end
  local width, height = host.size()
  return width / 2 / zoom, height / 2 / zoom, zoom
end

---Jumps there. Giving x or y stops any following.
---@param options { x?: number, y?: number, zoom?: number }
function camera.set(options)
  check.type("camera.set", 1, "options", options, "table")
  check.options("camera.set", 1, options, SET_OPTIONS)
  local oldX, oldY = camera.get()
  local newX = check.number("camera.set", 1, "options.x", options.x, oldX)
  local newY = check.number("camera.set", 1, "options.y", options.y, oldY)
  zoom = math.max(1e-6, math.min(check.positive("camera.set", 1, "options.zoom", options.zoom, zoom), 1e6))
  if options.x or options.y then
    x, y, lastX, lastY, following = newX, newY, newX, newY, nil
  end
end

---@return number x
---@return number y
local function goal()
  local body, velocity = following.body, following.body.velocity
  return body.x + following.x + velocity.x * following.lead, body.y + following.y + velocity.y * following.lead
end

---Jumps to the body and keeps it in view. Nil stops.
---@param body tumble.Body?
---@param options? tumble.FollowOptions
function camera.follow(body, options)
  local fn = "camera.follow"
  if body == nil then
    following = nil
    return
  end
  check.type(fn, 1, "body", body, "body")
  options = check.options(fn, 2, options, FOLLOW_OPTIONS)
  local offsetX, offsetY = check.vector(fn, 2, "options.offset", options.offset or { 0, 0 })
  local smoothing = check.number(fn, 2, "options.smoothing", options.smoothing, 0.85)
  if smoothing < 0 or smoothing > 1 then check.fail(fn, 2, "options.smoothing", "from 0 to 1", smoothing) end
  local isNew = not following or following.body ~= body
  following = {
    body = body,
    x = check.number(fn, 2, "options.offset.x", offsetX),
    y = check.number(fn, 2, "options.offset.y", offsetY),
    smoothing = smoothing,
    lead = check.number(fn, 2, "options.lead", options.lead, 0),
  }
  if isNew then
    x, y = goal()
    lastX, lastY = x, y
  end
end

---@param screenX number|tumble.Point
---@param screenY? number
---@return number x
---@return number y
function camera.toWorld(screenX, screenY)
  local px, py = check.point("camera.toWorld", "point", screenX, screenY)
  local width, height = host.size()
  local middleX, middleY = camera.get()
  return middleX + (px - width / 2) / zoom, middleY + (py - height / 2) / zoom
end

---@param worldX number|tumble.Point
---@param worldY? number
---@return number x
---@return number y
function camera.toScreen(worldX, worldY)
  local px, py = check.point("camera.toScreen", "point", worldX, worldY)
  local width, height = host.size()
  local middleX, middleY = camera.get()
  return width / 2 + (px - middleX) * zoom, height / 2 + (py - middleY) * zoom
end

---Calls `fn`, with all drawing in the world's coordinates.
---@param fn fun()
function camera.draw(fn) host.inWorld(check.type("camera.draw", 1, "fn", fn, "function")) end

return {
  api = camera,
  beginStep = function()
    lastX, lastY = x, y
  end,
  endStep = function()
    if not following then return end
    local goalX, goalY = goal()
    x, y = goalX + (x - goalX) * following.smoothing, goalY + (y - goalY) * following.smoothing
  end,
  ---@param blend number
  prepare = function(blend)
    local nowX, nowY = camera.get()
    local fromX, fromY = lastX or nowX, lastY or nowY
    host.setCamera(fromX + (nowX - fromX) * blend, fromY + (nowY - fromY) * blend, zoom)
  end,
}
