// The tests of what browsers do differently: input, storage and files. Firefox, which is slow, runs only these.

import "./keeping.test.js";
import "./loading.test.js";
import "./moves.test.js";
