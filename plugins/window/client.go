package window

import (
	"time"

	"github.com/tnxrun/tnx/framework"
)

// paceClient decides in which ticks the client scripts update. Any tick may be the one that the next frame
// shows, so a camera keeps exactly to what it follows only if they update in all. Scripts that would
// take more than a quarter of the game's time for that update once for each frame.
func (w *Window) paceClient(app *framework.App) {
	cheap := time.Duration(app.Delta() * float64(time.Second) / 4)
	app.Peer().ClientDue = func(took time.Duration) bool { return w.wantsClient.Swap(false) || took < cheap }
}
