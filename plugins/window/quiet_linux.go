package window

import "github.com/ebitengine/purego"

// silenceALSA stops ALSA from writing to standard error, where the log is. Its handler becomes
// one of its own functions that takes nothing and does nothing.
func silenceALSA() {
	library, err := purego.Dlopen("libasound.so.2", purego.RTLD_LAZY)
	if err != nil {
		return
	}
	setHandler, _ := purego.Dlsym(library, "snd_lib_error_set_handler")
	harmless, _ := purego.Dlsym(library, "snd_asoundlib_version")
	if setHandler != 0 && harmless != 0 {
		purego.SyscallN(setHandler, harmless)
	}
}
