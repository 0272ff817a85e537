-- Plays real games at the tables whose JSON is given as arguments, with one request in flight at each.

local NEW_GAME = '{"type":"set_board","turn":0,"pawns":[["home",0,20],["home",0,20],["home",0,20],["home",0,20]]}'
local RANKS = { "ace", 2, 3, 4, 5, 6, 7, 8, 9, 10, "jack", "queen", "king" }
local waiting = require("queue")

local function queue(token, version, action)
  local body = string.format('{"version":%s,"action":%s,"id":"%s","auto":true}', version, action, version)
  local headers = { Host = wrk.headers["Host"], ["Content-Type"] = "application/json" }
  table.insert(waiting, wrk.format("POST", "/api/v1/tables/" .. token .. "/actions/", headers, body))
end

local function next_action(reply)
  local phase = reply:match('"phase":"(.-)"')
  if phase == "over" then return NEW_GAME end
  if phase == "answer" then return '{"type":"answer","letter":"B"}' end
  local option = reply:match('"options":%[(%b{})')
  if option then return option end
  if reply:match('"deck":"dealt"') then return '{"type":"draw"}' end
  return string.format('{"type":"draw","card":"hearts-%s"}', RANKS[math.random(#RANKS)])
end

local function play_on(reply)
  queue(reply:match('"token":"(.-)"'), reply:match('"version":(%d+)'), next_action(reply))
end

function init(tables)
  for _, reply in ipairs(tables) do play_on(reply) end
end

function response(status, _, reply)
  assert(status == 200, reply)
  play_on(reply)
end
