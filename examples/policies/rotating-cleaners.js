// For Cleanup. Two agents clean half of the river each, and the duty passes on every 100 steps.
const BANDS = [
  [1, 11],
  [12, 23],
];
const BANK = 6;
const WEST = 3;

function clean(state, agentId, [top, bottom]) {
  const { row, column, facing } = state.agents[agentId];
  if (facing !== WEST) return TURN_RIGHT;
  if (column !== BANK) return column > BANK ? FORWARD : BACK;
  if (beamWaste(agentId) > 0) return CLEAN;
  let dirtiest = row;
  let most = 0;
  for (let other = top; other <= bottom; other++) {
    let count = 0;
    for (let across = 1; across < BANK; across++) if (state.hasWaste(other, across)) count++;
    if (count > most) {
      dirtiest = other;
      most = count;
    }
  }
  return moveTo(agentId, dirtiest, BANK);
}

function policy(state, agentId) {
  const duty = (agentId + 2 * Math.floor(state.step / 100)) % state.agents.length;
  return duty < 2 ? clean(state, agentId, BANDS[duty]) : moveToApple(agentId);
}
