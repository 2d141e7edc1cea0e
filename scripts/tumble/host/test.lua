-- `tumble.test`: what a game's specs play it with.
local check = require("tumble.check")
local native = require("tumble.native")
local sandbox = require("tumble.host.test.sandbox")

local tumble = native.tumble

---@class tumble.Test
local test = {}

---@class tumble.TestOptions
---@field seed? integer Default 0.
---@field args? string[] For `tumble.args`.
---@field storage? table<string, any> The saved values to start with. Default: none.
---@field storageVersion? integer The version of the game that saved them. Default 1.
---@field keepStorage? boolean Start with what the last game saved.

local START_OPTIONS = { seed = true, args = true, storage = true, storageVersion = true, keepStorage = true }
local MOST_STEPS = 3600

---The running game's `tumble.host.game` and `tumble.host.storage`.
local game, storage
local steps = 0

---@param fn string
local function checkStarted(fn)
  if not game then native.raise(fn .. ": there is no game yet; call test.start first") end
end

---@param options tumble.TestOptions
---@return string
local function saveFor(options)
  if options.keepStorage and storage then return storage.export() end
  local values = check.type("test.start", 1, "options.storage", options.storage or {}, "table")
  local version = check.count("test.start", 1, "options.storageVersion", options.storageVersion or 1, 1)
  return ('{"format":1,"version":%d,"values":%s}'):format(version, next(values) and tumble.json.encode(values) or "{}")
end

---Runs the game's `main.lua` and `load` as if in a new process.
---@param options? tumble.TestOptions
function test.start(options)
  options = check.options("test.start", 1, options, START_OPTIONS)
  local seed = check.number("test.start", 1, "options.seed", options.seed, 0)
  local args = check.type("test.start", 1, "options.args", options.args or {}, "table")
  sandbox.keepGlobals()
  local launch
  game, launch = sandbox.prepare({ seed = seed, args = args }, saveFor(options))
  storage, steps = require("tumble.host.storage"), 0
  game.load(launch)
end

---Stops early if the game quits.
---@param count? integer Default 1.
function test.step(count)
  checkStarted("test.step")
  for _ = 1, check.count("test.step", 1, "count", count or 1) do
    if sandbox.status then return end
    steps = steps + 1
    game.step()
  end
end

---Steps until `condition` gives a true value, and returns that. It is asked before each step, so it
---can steer as well. Raises if the steps run out or the game quits.
---@generic T
---@param condition fun(): T
---@param limit? integer Default 3600, a minute.
---@return T
function test.stepUntil(condition, limit)
  checkStarted("test.stepUntil")
  check.type("test.stepUntil", 1, "condition", condition, "function")
  limit = check.count("test.stepUntil", 2, "limit", limit or MOST_STEPS)
  for taken = 0, limit do
    local result = condition()
    if result then return result end
    if sandbox.status then native.raise(("test.stepUntil: the game quit after %d steps"):format(taken)) end
    if taken < limit then test.step() end
  end
  return native.raise(("test.stepUntil: it did not happen within %d steps"):format(limit))
end

---@return integer steps Since the start.
function test.steps() return steps end

---@return integer? status Nil until the game calls `tumble.quit`.
function test.exitStatus() return sandbox.status end

---Holds a key, or an action's first key, from the next step on.
---@param name string
---@param value? number How far, from 0 to 1, for a stick or a trigger.
function test.press(name, value) tumble.input.press(name, value) end

---@param name string
function test.release(name) tumble.input.release(name) end

---Holds it for some steps, then lets go and takes one more.
---@param name string
---@param count? integer Default 1.
function test.tap(name, count)
  test.press(name)
  test.step(count)
  test.release(name)
  test.step()
end

---From the next step on.
---@param x number In the view.
---@param y number
function test.movePointer(x, y) tumble.input.movePointer(x, y) end

---Moves there and taps the button: two steps.
---@param x number In the view.
---@param y number
---@param button? string Default "left".
function test.click(x, y, button)
  test.movePointer(x, y)
  test.tap("mouse:" .. check.type("test.click", 3, "button", button or "left", "string"))
end

---Presses the left button at one point, moves evenly to the other and lets go: `count` + 2 steps.
---@param fromX number In the view.
---@param fromY number
---@param toX number
---@param toY number
---@param count? integer Default 10.
function test.drag(fromX, fromY, toX, toY, count)
  check.number("test.drag", 3, "toX", toX)
  check.number("test.drag", 4, "toY", toY)
  count = check.count("test.drag", 5, "count", count or 10, 1)
  test.movePointer(fromX, fromY)
  test.press("mouse:left")
  test.step()
  for i = 1, count do
    test.movePointer(fromX + (toX - fromX) * i / count, fromY + (toY - fromY) * i / count)
    test.step()
  end
  test.release("mouse:left")
  test.step()
end

---Turns the wheel, and takes a step.
---@param x number
---@param y number
function test.scroll(x, y)
  tumble.input.scroll(x, y)
  test.step()
end

---Types, and takes a step.
---@param text string
function test.type(text)
  tumble.input.type(text)
  test.step()
end

return test
