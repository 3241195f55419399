-- Applies a batch of commits, and returns a character for each: 1 applied, 0 conflict, E error.
-- script.py adds the first line, and says what ARGV holds.
--
-- Lua has no rollback, so a commit checks all that could fail before its first write.

local call, args = redis.call, ARGV
local DOCUMENT, LOG, INDEX = args[1], args[2], args[3]
local messages = {}
-- Only on a cluster is there a key, which names the slot. Channels are sharded there.
local NUMSUB, PUBLISH = 'NUMSUB', 'PUBLISH'
if KEYS[1] then NUMSUB, PUBLISH = 'SHARDNUMSUB', 'SPUBLISH' end

local function require_sorted_set(key)
  local found = call('TYPE', key).ok
  if found ~= 'zset' and found ~= 'none' then error(key .. ' has the wrong type') end
end

-- Left to itself, Lua writes a large number with an exponent.
local function digits(number)
  return string.format('%.0f', number)
end

-- `at` is the place of the commit's message in ARGV. Its values follow.
local function apply(
  at, expects, expected_scores, puts, appends, edited_logs, touches, deletes, scores, publish
)
  for _, expect in ipairs(expects) do
    local key, version = DOCUMENT .. expect[1], expect[2]
    if not version then
      if call('EXISTS', key) == 1 then return '0' end
    elseif call('GETRANGE', key, '0', #version) ~= version .. '\0' then
      return '0'
    end
  end
  for _, entry in ipairs(expected_scores) do
    if tonumber(call('ZSCORE', INDEX .. entry.key, entry.member)) ~= entry.score then return '0' end
  end
  for _, append in ipairs(appends) do require_sorted_set(LOG .. append[1]) end
  for _, key in ipairs(edited_logs) do require_sorted_set(LOG .. key) end
  for i, entry in ipairs(scores) do
    if i == 1 or entry.key ~= scores[i - 1].key then require_sorted_set(INDEX .. entry.key) end
  end

  for i, put in ipairs(puts) do
    local key, value, ttl_ms = DOCUMENT .. put[1], put[2] .. '\0' .. args[at + i], put[3]
    if ttl_ms then
      -- SET refuses a time that is not positive.
      call('SET', key, value, 'PX', digits(math.max(ttl_ms, 1)))
    else
      call('SET', key, value)
    end
  end
  for _, touch in ipairs(touches) do call('PEXPIRE', DOCUMENT .. touch[1], digits(touch[2])) end
  for _, key in ipairs(deletes) do call('UNLINK', DOCUMENT .. key, LOG .. key) end
  for i, append in ipairs(appends) do
    call('ZADD', LOG .. append[1], digits(append[2]), args[at + #puts + i])
    call('ZREMRANGEBYRANK', LOG .. append[1], '0', digits(-append[3] - 1))
  end
  for i, key in ipairs(edited_logs) do
    local new_at = at + #puts + #appends + 2 * i
    local log, old, new = LOG .. key, args[new_at - 1], args[new_at]
    local position = call('ZSCORE', log, old)
    call('ZREM', log, old)
    if position and new ~= '' then call('ZADD', log, position, new) end
  end
  for _, entry in ipairs(scores) do
    if entry.score then
      call('ZADD', INDEX .. entry.key, digits(entry.score), entry.member)
    else
      call('ZREM', INDEX .. entry.key, entry.member)
    end
  end
  if publish ~= 0 then
    local channel, listeners, ends_with_a_value = unpack(publish)
    -- Most tables are on one node, which has no use for its own message.
    if call('PUBSUB', NUMSUB, channel)[2] >= listeners then
      messages[#messages + 1] = { channel, args[at] .. (ends_with_a_value and args[at + 1] or '') }
    end
  end
  return '1'
end

local outcomes, at = {}, 4
while at <= #args do
  local commit = cmsgpack.unpack(args[at])
  local ok, outcome = pcall(apply, at + 1, unpack(commit))
  outcomes[#outcomes + 1] = ok and outcome or 'E'
  at = at + 2 + #commit[3] + #commit[4] + 2 * #commit[5]
end

-- Nobody listens on a replica, so messages are kept out of the replication stream.
redis.set_repl(redis.REPL_NONE)
for _, message in ipairs(messages) do call(PUBLISH, message[1], message[2]) end
return table.concat(outcomes)
