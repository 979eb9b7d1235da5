package window

import (
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/tnxrun/tnx/plugins/audio"
)

// latency is how much sound the device is given ahead, and the player as much again.
const latency = 30 * time.Millisecond

// sound plays the mixer until the game ends. It uses oto itself, since Ebitengine's own audio
// would close the window on a machine that has no speaker.
func (w *Window) sound() {
	const channels, sampleBytes = 2, 4
	silenceALSA()
	device, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: audio.SampleRate, ChannelCount: channels, Format: oto.FormatFloat32LE, BufferSize: latency, ApplicationName: "tnx",
	})
	if err == nil {
		<-ready
		err = device.Err()
	}
	if err != nil {
		w.log.Warn().Msg("there is no sound device, so the game is muted")
		w.log.Debug().Err(err).Msg("cannot open the sound device")
		return
	}
	player := device.NewPlayer(&w.mixer)
	player.SetBufferSize(int(audio.SampleRate*latency/time.Second) * channels * sampleBytes)
	player.Play()
	<-w.finished
	player.Pause()
}
