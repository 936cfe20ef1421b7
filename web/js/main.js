// Starts each part of the page. To see how a game is played through the API, read game.js.

import { startBoard } from "./board/board.js";
import { loadPieceSet } from "./board/piece-set.js";
import { startBrowsing } from "./browsing.js";
import { startKeyDialog } from "./dialogs/key.js";
import { startLoadDialog } from "./dialogs/load.js";
import { startNewGameDialog } from "./dialogs/new-game.js";
import { startShareDialog } from "./dialogs/share.js";
import { startEngine } from "./engine.js";
import { startAnalysisPanel } from "./panels/analysis.js";
import { startCurl } from "./panels/curl.js";
import { startEvaluationBar } from "./panels/evaluation.js";
import { startGraph } from "./panels/graph.js";
import { startMoveList } from "./panels/moves.js";
import { startNavigation } from "./panels/navigation.js";
import { startPlayPanel } from "./panels/play.js";
import { startPlayers } from "./panels/players.js";
import { startReportPanel } from "./panels/report.js";
import { startStatus } from "./panels/status.js";
import { startTheme } from "./panels/theme.js";
import { startReviewing } from "./review.js";
import { resume } from "./saved.js";

startBrowsing();
startEngine();
startReviewing();

startBoard();
startPlayers();
startEvaluationBar();
startStatus();
startPlayPanel();
startAnalysisPanel();
startReportPanel();
startGraph();
startMoveList();
startNavigation();
startCurl();
startTheme();

startNewGameDialog();
startLoadDialog();
startShareDialog();
startKeyDialog();

await Promise.all([loadPieceSet(), resume()]);
