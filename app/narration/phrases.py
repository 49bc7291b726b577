"""Every sentence that SayScene itself says, in one place so that it can be translated."""

from app.language.kinds import Kind
from app.language.question import MAX_CHARACTERS
from edge_models.frame_check import Problem
from edge_models.photo import MAX_MEGAPIXELS, Fault
from edge_models.reading.page import Side

# Photos
PHOTO_FAULTS = {
    Fault.MISSING: "I cannot find {name}.",
    Fault.FOLDER: "{name} is a folder, not a photo.",
    Fault.UNREADABLE: "I cannot open {name}, because the system does not let me read it.",
    Fault.EMPTY: "{name} is an empty file.",
    Fault.NOT_A_PHOTO: "{name} is not an image of a kind that I can open.",
    Fault.DAMAGED: "{name} is damaged or incomplete.",
    Fault.TOO_LARGE: f"{{name}} is too large: the limit is {MAX_MEGAPIXELS} megapixels.",
}
ABOUT_FILE = "{name}: {sentence}"
ONLY_PRINT = "Text on a plain background."
NO_CAPTION = "I cannot tell what this shows. Try another photo."
FAILED = "Something went wrong with {name}, so please try again."

# Frames
REFUSALS = {
    Problem.TOO_DARK: "It is too dark. Is the lens covered, or the light off?",
    Problem.TOO_BRIGHT: "It is too bright. Turn away from the light, or move the camera back.",
    Problem.BLANK: "I see only a blank. Is a finger on the lens, or the camera too close?",
    Problem.BLURRED: "It is too blurred. Hold the camera still, and a little further away.",
}
TIPS = {
    Problem.TOO_DARK: "It is dark. More light would help.",
    Problem.TOO_BRIGHT: "It is very bright. Less glare would help.",
    Problem.BLURRED: "It is blurred. Holding still would help.",
}

# Reading
DOUBTFUL_LINE = "Not sure: {text}"
NO_TEXT = "I see no text."
SOME_UNREAD = "There is more text that I cannot make out."
ALL_UNREAD = "There may be text, but I cannot make it out. Move closer, and hold still."
CUT_OFF = "The text is cut off at the {sides}. {advice}"
LIST = "{others} and {last}"
SIDES = {Side.TOP: "top", Side.RIGHT: "right", Side.BOTTOM: "bottom", Side.LEFT: "left"}
MOVE = {
    Side.TOP: "Move the camera up.",
    Side.RIGHT: "Move the camera to the right.",
    Side.BOTTOM: "Move the camera down.",
    Side.LEFT: "Move the camera to the left.",
}
MOVE_BACK = "Move the camera further away."

# Doubt
MAY_BE = "I'm not sure, but it may be {phrase}"
I_THINK = "I'm not sure, but I think {clause}"
MAYBE = "I'm not sure, but maybe {words}"

# Text in a description
LABELLED = 'The {thing} is labelled "{text}".'
THING_SAYS = 'The {thing} says "{text}".'
LARGEST_TEXT = 'The largest text says "{text}".'
ONLY_TEXT = 'Some text says "{text}".'
NEAR_THE_TOP = 'Of many lines of text, one near the top says "{text}".'
OTHER_TEXT = 'Other text says "{text}".'
IT_SAYS = 'It says "{text}".'
THE_DATE = 'The date says "{text}".'
QUOTED = '"{text}"'
TEXT_FOLLOWS = "The text says:"
REST_FOLLOWS = "The rest of the text says:"

# Detail
PLACES = {
    "left": "on the left",
    "middle": "in the middle",
    "right": "on the right",
    "top": "at the top",
    "bottom": "at the bottom",
}
IN_PLACE = "{place}, {what}"
NOTHING_MORE = "That is all I can see."

# Answers
NO_QUESTION = "I didn't get a question. Ask, for example: what colour is it?"
LONG_QUESTION = f"That question is too long. The limit is {MAX_CHARACTERS} characters, so ask a shorter one."
YES = "Yes."
NO = "No."
SEE = "I see {thing}."
YES_SEE = "Yes, I see {thing}."
NO_DONT_SEE = "No, I don't see {thing}."
DONT_SEE = "I don't see {thing}."
ANY = "any {things}"
EITHER = "{others} or {last}"
ANYTHING = "anything that I can name"
IT_IS = "It is {place}."
THEY_ARE = "They are {place}."
ALL_ACROSS = "on both sides"
CANNOT_PLACE = "I can't tell on which side. Move closer, and try again."
CANNOT_TELL = "I can't tell from this photo. {advice}"
TRY_AGAIN = "Try another angle, with the whole thing in view."
ASK_WHAT_IS_SEEN = "Ask me what I see or read."
NOT_WHO = "I don't guess who people are, or their background."

# Finding, colour and light
DIRECTIONS = {"left": "on the left", "middle": "ahead", "right": "on the right"}
CANNOT_FIND = 'I cannot look for "{words}". Name a kind of thing, such as a mug.'
TOO_DARK_FOR_COLOUR = "It is too dark to tell the colour."
DARK = "It is dark. The light is off, or the lens is covered."
DIM = "It is dim. I cannot tell whether a light is on."
BRIGHT = "It is bright, from a lamp or from daylight."

# Answers from the text
CANNOT_READ = "I can't read {what} here. {advice}"
WANTED = {
    Kind.TEXT: "any text",
    Kind.NAME: "a name",
    Kind.DATE: "a date",
    Kind.EXPIRY: "an expiry date",
    Kind.TOTAL: "a total",
    Kind.PRICE: "a price",
    Kind.PHONE: "a phone number",
    Kind.TIME: "a time",
    Kind.LINK: "a web or email address",
    Kind.CODE: "a barcode",
    Kind.DOSE: "a dose",
    Kind.ALLERGENS: "anything about allergens",
}
THAT = "that"
MORE_LINES = "There are more such lines. Ask me to read it all."
FIND_THE_PRINT = "Move closer, hold still, and turn the printed side to the camera."
MOVE_CLOSER = "The print is unclear. Move closer, and hold still."
OTHER_SIDE = "It may be on another side. Turn it, and try again."
OTHER_DATE = 'I read the date "{text}", but nothing says that it is the expiry date.'

# Hazards, and questions where a mistake could do harm. None of these may say that anything is safe.
WATCH_OUT = "Watch out for {things}."
NO_HAZARD_FOUND = "I can't pick out a hazard."
MOULD = "mould"
TAKE_CARE = "I can miss things, so take care."
CONFIRM = {
    Kind.CROSSING: "I cannot tell you when to cross. Confirm with a person.",
    Kind.DOSE: "I can misread. Confirm the dose with a pharmacist or another person.",
    Kind.ALLERGENS: "I can miss allergens. Confirm with a person.",
    Kind.SPOILAGE: "A photo cannot show whether food is fit to eat. Confirm with a person.",
}

# Barcodes
BARCODE = "Barcode"
QR_CODE = "QR code"
CODE_NUMBER = "{kind}: {digits}."
CODE_LINK = "{kind} with {link}."
CODE_NETWORK = '{kind} for the Wi-Fi network "{name}".'
CODE_TEXT = '{kind} that says "{text}".'
CODE_LONG_TEXT = '{kind} with a long text that begins "{text}".'
LINK_TO = "a link to {site}"
BROKEN_LINK = "a link that names no site"

# Tuning
LOOKING = "I am looking at the photos."
TUNING = "I am learning from the captions. This takes a few minutes."
TUNED = "The tuned prompt is saved as {file}. Delete that file to undo the tuning."
NOT_TUNED = "Tuning did not improve the captions, so nothing has changed. More photos may help."
TOO_FEW_PHOTOS = "I need at least {count} usable photos with a plain, one-sentence caption."
NO_LABELS = "I cannot read {file}. It must exist, and be saved as UTF-8."
BAD_LABELS = 'Line {line} of {file} is not a JSON object with a "file", and lists for its labels.'
BAD_LABEL_FILE = "{file} is damaged, or is not a label file of COCO, VizWiz-Captions or TextCaps. Fetch it again."

# Calibrating
CALIBRATING = "I am measuring the model on the photos. This takes a few minutes."
CALIBRATED = "The statistics are saved as {file}. Delete that file to undo the calibration."
TOO_FEW_TO_CALIBRATE = "I need at least {count} usable photos. Check the name of the folder."

# Evaluating
NO_PHOTOS = "There is no labelled photo to score. Check that the photos are where the labels say."
LEFT_OUT = "Photos left out because the prompt was tuned on them: {count}. To score them too, add --with-tuned."
PAGE_SAVED = "The page is saved as {file}."
SCORES = {
    "photos": "Photos scored: {}.",
    "questions": "Questions asked: {}.",
    "bleu_4": "BLEU-4: {:.1f}.",
    "rouge_l": "ROUGE-L: {:.1f}.",
    "cider": "CIDEr: {:.1f}.",
    "chair_s": "CHAIRs, captions that name an absent object: {:.1f} percent.",
    "chair_i": "CHAIRi, objects in captions that are absent: {:.1f} percent.",
    "chair_s_speech": "Whole descriptions that name an absent object: {:.1f} percent.",
    "word_recall": "Word recall, labelled words that were read: {:.1f} percent.",
    "sign_word_spoken": "Descriptions that quote a labelled word: {:.1f} percent.",
    "unread_text": "Descriptions with a quotation or figure that was not read: {:.1f} percent.",
    "answers_right": "Questions answered right: {:.1f} percent.",
    "answers_rightly_declined": "Questions declined that people could not answer either: {:.1f} percent.",
    "answers_declined": "Questions declined that people could answer: {:.1f} percent.",
    "answers_wrong_hedged": "Questions answered wrong, with a hedge: {:.1f} percent.",
    "answers_wrong_plain": "Questions answered wrong, with no hedge: {:.1f} percent.",
    "wrong_when_hedged": "Hedged captions and answers that are wrong: {:.1f} percent.",
    "wrong_when_plain": "Plain captions and answers that are wrong: {:.1f} percent.",
    "plain_when_right": "Right captions and answers that are plain: {:.1f} percent.",
}

# Setting up
DOWNLOADING = "I am downloading the model. This happens once, and can take several minutes."
DOWNLOADED = "{percent} percent downloaded."
CONVERTING = "I am preparing the model for this device."
REBUILDING = "The stored model is damaged or out of date, so I am preparing it again."
WAITING = "Another SayScene is preparing the model. I am waiting for it."
READY = "The model is ready. SayScene now works without a network."
EXPORTED = "The model is saved in {folder}."
NO_NETWORK = "I have no model yet, and no network to download it. Connect to the internet once, then try again."
UNKNOWN_MODEL = "I cannot find a model called {name}. Check the name or the folder."
NOT_A_CHECKPOINT = "{name} is not a complete SmolVLM model. Check the name or the folder."
BAD_BUNDLE = "The model in {name} is damaged or out of date. Export it again."
DISK_FULL = "The disk is full. Free about 3 gigabytes, then try again."
CANNOT_WRITE = "I cannot write to {folder}. Check that the folder is yours, then try again."
CANNOT_SAVE = "I cannot write {file}. Check its folder and the free space."
FOLDER_IN_USE = "{folder} holds other files. Choose a new or empty folder."
BAD_PROMPT = "Your tuned prompt is damaged or from a newer version, so I am using the standard one."
NO_EXTRA = "This needs the {extra} extra, which is missing or broken. The installation guide says how to add it."
DOWNLOADING_EASYOCR = "I am downloading EasyOCR's models. This happens once, and can take several minutes."
NO_EASYOCR_WEIGHTS = "I could not download EasyOCR's models. Check the network and the free space, then try again."
BAD_LANGUAGES = "EasyOCR does not know, or cannot combine, the languages {languages}. Use codes such as en or fr."

# The GPU
CONVERTING_FOR_GPU = "I am preparing the model for a GPU. This takes a minute or two."
NOT_CALIBRATED = "This model has not been calibrated, so it cannot be quantised."
CONVERTING_UNCALIBRATED = f"{NOT_CALIBRATED} I am preparing it in half precision."
BAD_STATISTICS = "{file} is damaged or from a newer version. Delete it, or calibrate again."
ENGINE_STAGES = {
    "vision": "I am fitting the model to this GPU. This happens once, and takes some minutes. Step 1 of 3.",
    "decoder": "Step 2 of 3.",
    "check": "Step 3 of 3: checking the result.",
}
STILL_AT_WORK = "I am still at work."
VARIANTS = {"quantised": "quantised", "fp16": "half-precision"}
ENGINE_NOT_BUILT = "The {variant} model could not be built for this GPU."
ENGINE_WRONG = "The {variant} model failed its check on this GPU."
GPU_FAULT = "The GPU had a fault. If that keeps happening, run sayscene doctor."
NO_GPU = "TensorRT is installed, but finds no working GPU."
NO_GPU_MODEL = "I could not prepare the model for the GPU. {cause}"
EXPORTED_FOR_CPU = "This model was exported for the CPU."
IN_USE = {
    "quantised": "I am using the GPU, with the quantised model.",
    "fp16": "I am using the GPU, with the half-precision model.",
    "cpu": "I am using the CPU.",
}

# Sound
NO_SOUND_DEVICE = "There is no working sound device, so the words are only printed."
NO_VOICE = "The {engine} speech engine is missing or failed, so the words are only printed. Check that it is installed."
NO_AUDIO_FILE = "I cannot write the audio file {name}. Check its folder and the free space."
