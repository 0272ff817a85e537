-- Plays on the pages given as arguments, as a phone does: posts a button, and fetches the page that follows.

local waiting = require("queue")

local function fetch(path)
  table.insert(waiting, wrk.format("GET", path, { Host = wrk.headers["Host"] }))
end

local function any_button(page)
  local buttons = {}
  for name, value in page:gmatch('<button[^>]- name="(%a+)" value="([^"]+)"') do
    if value ~= "undo" then table.insert(buttons, name .. "=" .. value) end
  end
  return buttons[math.random(#buttons)]
end

local function tap(page)
  local version = page:match('name="version" value="(%d+)"')
  local body = string.format("version=%s&id=tap-%s&%s", version, version, any_button(page))
  local headers = { Host = wrk.headers["Host"], ["Content-Type"] = "application/x-www-form-urlencoded" }
  table.insert(waiting, wrk.format("POST", page:match('<form id="table"[^>]- action="(.-)"'), headers, body))
end

function init(paths)
  for _, path in ipairs(paths) do fetch(path) end
end

function response(status, headers, page)
  if status == 303 then return fetch(headers["location"] or headers["Location"]) end
  assert(status == 200, page)
  local rematch = page:match('id="rematch"[^>]- href="(.-)"')
  if rematch then fetch(rematch) else tap(page) end
end
