// Every test in one process, so that the browser starts once.

import "./portable.js";
import "./analysis.test.js";
import "./clock.test.js";
import "./coach.test.js";
import "./endings.test.js";
import "./game.test.js";
import "./puzzles.test.js";
import "./reach.test.js";
import "./review.test.js";
import "./trouble.test.js";
