// fuzzylite, behind functions that Rust can call.
#include <fl/Headers.h>

extern "C" {

fl::Engine *fuzzy_peer_load(const char *text) { return fl::FllImporter().fromString(text); }

void fuzzy_peer_evaluate(fl::Engine *engine, const double *inputs, size_t rows, double *outputs) {
    for (size_t row = 0; row < rows; row++) {
        for (fl::InputVariable *input : engine->inputVariables()) input->setValue(*inputs++);
        engine->process();
        for (fl::OutputVariable *output : engine->outputVariables()) *outputs++ = output->getValue();
    }
}

void fuzzy_peer_free(fl::Engine *engine) { delete engine; }
}
