// Pencils a forecast's balls into a side of the sheet, and moves the light to whoever is then up.
function drawWaitingMarks(side, forecast, gameShown) {
  const isThisGame = forecast.game === gameShown;
  const { up } = forecast;
  const lit = isThisGame && up ? { position: up.position, ...forecast.positionOf(up) } : {};
  side.classList.toggle("is-outrun", !isThisGame);

  function drawFrame(frame, marks, litBall) {
    const boxes = [...frame.querySelectorAll(".ball")];
    const pencilled = [];
    for (const { ball, mark, endsFrame } of marks) {
      // A frame of one ball has it in the corner.
      if (mark) pencilled[endsFrame && ball === 1 ? boxes.length - 1 : ball - 1] = mark;
      else for (let index = ball - 1; index < boxes.length; index += 1) pencilled[index] = "";
    }
    frame.classList.toggle("lit", litBall > 0);
    boxes.forEach((box, index) => {
      box.classList.toggle("next", litBall === index + 1);
      if (index in pencilled) box.dataset.waiting = pencilled[index];
      else delete box.dataset.waiting;
    });
  }

  for (const line of side.querySelectorAll("[data-position]")) {
    const position = Number(line.dataset.position);
    const row = forecast.rows.find((each) => each.position === position);
    const name = line.querySelector("button.name");
    // In a later game, someone else may have this row.
    if (name) name.disabled = !row || row === up || !forecast.hasBall(row) || row.name !== name.textContent;
    line.classList.toggle("up-now", lit.position === position);
    const marks = forecast.marks.filter((mark) => mark.game === gameShown && mark.position === position);
    line.querySelectorAll(".frame").forEach((frame, index) => {
      const isLit = lit.position === position && lit.frame === index + 1;
      drawFrame(frame, marks.filter((mark) => mark.frame === index + 1), isLit ? lit.ball : 0);
    });
  }
}
