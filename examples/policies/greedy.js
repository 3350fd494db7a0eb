// Everyone goes for the nearest apple, and nobody cleans.
function policy(state, agentId) {
  return moveToApple(agentId);
}
