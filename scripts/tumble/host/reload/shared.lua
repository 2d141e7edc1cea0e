-- What a top level writes into tables that are not its own: the globals, `tumble`, and the tables
-- that other files return or keep in globals. It is found by comparing them before and after.
local values = require("tumble.host.reload.values")

---@class tumble.Writes
---@field before table<table, table> A copy of each shared table.
---@field after table<table, table>
---@field written { holder: table, key: any }[]

local shared = {}

---@type table<table, true>
local tables = setmetatable({ [_G] = true, [require("tumble.native").tumble] = true }, { __mode = "k" })

---@param value any
function shared.add(value)
  if type(value) == "table" and type(getmetatable(value)) ~= "string" then tables[value] = true end
end

---@return table<table, table>
local function copyAll()
  local copies = {}
  for holder in next, tables do
    copies[holder] = values.copy(holder)
  end
  return copies
end

---@return tumble.Writes
function shared.begin() return { before = copyAll(), after = {}, written = {} } end

---@param writes tumble.Writes
function shared.finish(writes)
  writes.after = copyAll()
  for holder, before in next, writes.before do
    local after, keys = writes.after[holder], {}
    for key, value in next, after do
      if not rawequal(before[key], value) and value == value then keys[#keys + 1] = key end
    end
    for key in next, before do
      if after[key] == nil then keys[#keys + 1] = key end
    end
    table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
    for _, key in ipairs(keys) do
      table.insert(writes.written, { holder = holder, key = key })
    end
  end
end

---Keeps what a required file wrote from counting as written by the file that required it.
---@param outer tumble.Writes
---@param inner tumble.Writes
function shared.excuse(outer, inner)
  for holder in next, tables do
    outer.before[holder] = outer.before[holder] or values.copy(holder)
  end
  for _, write in ipairs(inner.written) do
    outer.before[write.holder][write.key] = inner.after[write.holder][write.key]
  end
end

---Takes back what the last run wrote, so that `score = score or 0` runs as it did then.
---@param old tumble.Writes
---@return any[] live The values that were there, in the order of `old.written`.
function shared.takeBack(old)
  local live = {}
  for i, write in ipairs(old.written) do
    live[i] = rawget(write.holder, write.key)
    rawset(write.holder, write.key, old.before[write.holder][write.key])
  end
  return live
end

---Puts the live values back after a run.
---@param old tumble.Writes
---@param new tumble.Writes
---@param live any[]
function shared.restore(old, new, live)
  for _, write in ipairs(new.written) do
    rawset(write.holder, write.key, new.before[write.holder][write.key])
  end
  for i, write in ipairs(old.written) do
    rawset(write.holder, write.key, live[i])
  end
end

---Calls `fn` once for each place that either run wrote, with the value that each left there.
---@param old tumble.Writes
---@param new tumble.Writes
---@param fn fun(holder: table, key: any, was: any, is: any)
function shared.each(old, new, fn)
  local seen = {}
  for _, written in ipairs({ new.written, old.written }) do
    for _, write in ipairs(written) do
      local holder, key = write.holder, write.key
      seen[holder] = seen[holder] or {}
      if not seen[holder][key] then fn(holder, key, (old.after[holder] or {})[key], new.after[holder][key]) end
      seen[holder][key] = true
    end
  end
end

return shared
