-- Actions: a game's own names for sets of keys. The keys themselves are the host's.
local check = require("tumble.check")
local host = require("tumble.host.native")
local native = require("tumble.native")

---@class tumble.Input
local input = { pointer = host.pointer }

---Each name's buttons. An action may have the name of a key, and then hides it.
---@type table<string, integer[]>
local bindings = {}
for name, button in pairs(host.buttons) do
  bindings[name] = { button }
end

---@param fn string
---@param index integer
---@param name string
---@return integer[]
local function buttonsOf(fn, index, name)
  return bindings[check.type(fn, index, "name", name, "string")]
    or native.raise(('%s: "%s" is neither a key nor an action%s'):format(fn, name, native.hint(name, bindings)))
end

---@param buttons integer[]
---@param test fun(button: integer): boolean
---@return boolean
local function any(buttons, test)
  for _, button in ipairs(buttons) do
    if test(button) then return true end
  end
  return false
end

---Names sets of keys: `bind{ jump = { "space", "up" }, fire = "x" }`.
---@param actions table<string, string|string[]>
function input.bind(actions)
  local bound = {}
  for action, keys in pairs(check.type("input.bind", 1, "actions", actions, "table")) do
    check.type("input.bind", 1, "each action's name", action, "string")
    bound[action] = {}
    if type(keys) ~= "table" then keys = { keys } end
    for i, key in ipairs(keys) do
      check.type("input.bind", 1, "actions." .. action, key, "string")
      bound[action][i] = host.buttons[key]
        or native.raise(('input.bind: there is no key "%s"%s'):format(key, native.hint(key, host.buttons)))
    end
  end
  for action, buttons in pairs(bound) do
    bindings[action] = buttons
  end
end

---Whether it is held, or was tapped since the last step.
---@param name string An action or a key.
---@return boolean
function input.down(name) return any(buttonsOf("input.down", 1, name), host.down) end

---True for one step when it goes down.
---@param name string
---@return boolean
function input.pressed(name) return any(buttonsOf("input.pressed", 1, name), host.pressed) end

---True for one step when it comes up.
---@param name string
---@return boolean
function input.released(name) return any(buttonsOf("input.released", 1, name), host.released) end

---Gives -1, 0 or 1.
---@param negative string
---@param positive string
---@return integer
function input.axis(negative, positive)
  local less = any(buttonsOf("input.axis", 1, negative), host.down)
  local more = any(buttonsOf("input.axis", 2, positive), host.down)
  return (more and 1 or 0) - (less and 1 or 0)
end

---Holds a key, or an action's first key, from the next step on. For tests and demos.
---@param name string
function input.press(name)
  local button = buttonsOf("input.press", 1, name)[1]
  if button then host.setButton(button, true) end
end

---@param name string
function input.release(name)
  for _, button in ipairs(buttonsOf("input.release", 1, name)) do
    host.setButton(button, false)
  end
end

return { api = input }
