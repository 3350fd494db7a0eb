// For Cleanup. Agents 0 and 1 clean half of the river each, and the others eat.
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
  return agentId < 2 ? clean(state, agentId, BANDS[agentId]) : moveToApple(agentId);
}
