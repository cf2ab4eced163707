title: spacy-discourse
description: >
  Train the five components, export them to int8 ONNX, score them and package them.
  Set a variable with, for example, `spacy project run train . --vars.steps 500`.

vars:
  # A folder that holds corpora, each as NAME/ or NAME.tar.xz. What it lacks is downloaded.
  corpora: ""
  gum_url: https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316
  github: https://raw.githubusercontent.com
  # Any folder of WikiExtractor's output, and how many of its words teach topics.
  wikipedia: assets/wikipedia
  wikipedia_words: 11000000
  # true: train without the five genres whose texts are non-commercial.
  commercial: false
  encoder: sentence-transformers/all-MiniLM-L12-v2
  layers: 8
  steps: 2000
  gpu_id: -1
  # The large pipeline: its base model on the hub or in a folder, and its updates.
  base: FacebookAI/roberta-base
  base_layers: 12
  teacher_steps: 1600
  # Distillation: passages of about 700 words, updates on those, and updates on gold after them.
  passages: 1600
  distil_steps: 2200
  tune_steps: 300
  # Own data: a folder of annotated files, their language, and a trained pipeline to start from.
  annotations: annotations
  lang: en
  start: ""
  rank: 0
  split: test
  name: discourse_sm
  version: 0.6.0
  # The pipeline whose tags and parse the lexicon and the word pairs are made with.
  # For word pairs, blank:xx serves for any language.
  host: en_core_web_sm
  # Word pairs: a folder of UTF-8 text, its cues, the most pairs for a label, and where they go.
  texts: assets/wikipedia
  cues: configs/cues/en.yml
  pairs: 6000
  pairs_output: training/word_pairs
  # Gold Docs whose unmarked relations the word pairs are also scored on.
  treebank: ""

workflows:
  train: [fetch, convert, fit, fit-topics]
  evaluate: [fetch, convert, score]
  all: [fetch, convert, fit, fit-topics, export, score, package]
  teacher: [fetch, convert, fit-teacher, store-teacher]
  trf: [assemble, package-trf]
  trf-int8: [fetch, convert, assemble, export-trf]
  distil:
    [fetch, convert, assemble, export-trf, label, fit, fit-student, tune-student, finish-student, export]
  own: [convert-own, fit-own, export-own]
  word-pairs: [mine, learn-pairs]

commands:
  - name: fetch
    help: Get the corpora's files that are missing, and verify every file's hash
    script:
      - >-
        python -m spacy_discourse.training fetch assets/gum.sha256 assets/gum
        "--local=${vars.corpora}" ${vars.gum_url}
      - >-
        python -m spacy_discourse.training fetch assets/litbank.sha256 assets/litbank
        "--local=${vars.corpora}"
        ${vars.github}/dbamman/litbank/3e50db0ffc033d7ccbb94f4d88f6b99210328ed8
      - >-
        python -m spacy_discourse.training fetch assets/gap.sha256 assets/gap
        "--local=${vars.corpora}"
        ${vars.github}/google-research-datasets/gap-coreference/83135f26025cdd705c04f77e940d0c9201116b80
      - >-
        python -m spacy_discourse.training fetch assets/winobias.sha256 assets/winobias
        "--local=${vars.corpora}"
        ${vars.github}/uclanlp/corefBias/0bce984dd081bbc10b0622f326727a024c607895
      - >-
        python -m spacy_discourse.training fetch assets/wikipedia.sha256 assets/wikipedia
        "--local=${vars.corpora}"
        ${vars.github}/ZhouYii/PatchedDistro/961716d8a5a0df1a6373a4d61e360a0b5d1b85cd
      - >-
        python -m spacy_discourse.training fetch assets/wiki-sections.sha256 assets/wiki-sections
        "--local=${vars.corpora}"
        ${vars.github}/gene-tanaka/podcast-segmentation/86ce83424fa8006bb09da9412c14080589f6909c
      - >-
        python -m spacy_discourse.training fetch assets/openstax.biology.sha256
        assets/openstax/biology "--local=${vars.corpora}"
        ${vars.github}/philschatz/biology-book/cf3dc8c0d87f9dc4d0556464a4ac33b58dd9d726
      - >-
        python -m spacy_discourse.training fetch assets/openstax.psychology.sha256
        assets/openstax/psychology "--local=${vars.corpora}"
        ${vars.github}/philschatz/psychology-book/aa152d641e2ad5d7f1eccb74a1e9a9b7bf915b9f
      - >-
        python -m spacy_discourse.training fetch assets/openstax.sociology.sha256
        assets/openstax/sociology "--local=${vars.corpora}"
        ${vars.github}/philschatz/sociology-book/8f29e07cc2aac36da685b3e805dc3da0e15beb41
      - >-
        python -m spacy_discourse.training fetch assets/wikinews.sha256 assets/wikinews
        "--local=${vars.corpora}"
        ${vars.github}/vanatteveldt/wikinews/347254178bf343f3801aac1d03c41cc09c35decb

  - name: convert
    help: Convert the corpora to DocBins with gold annotations
    script:
      - python -m spacy_discourse.training convert assets/gum corpus ${vars.commercial}
      - python -m spacy_discourse.training convert-coreference assets corpus
      - >-
        python -m spacy_discourse.training convert-topics assets corpus "${vars.wikipedia}"
        ${vars.wikipedia_words}
    deps: [assets]
    outputs: [corpus]

  - name: fit
    help: Train the encoder and the heads together, or resume an interrupted run
    script:
      - >-
        python -m spacy train configs/gum.cfg --output training --gpu-id ${vars.gpu_id}
        --paths.output training --paths.terms corpus/terms.json
        --components.transformer.model.name "${vars.encoder}"
        --components.transformer.model.layers ${vars.layers}
        --training.optimizer.learn_rate.total_steps ${vars.steps}
    deps: [configs/gum.cfg, corpus]
    outputs: [training/model-last]

  - name: fit-topics
    help: Train the topic classifier, with the encoder fixed
    script:
      - >-
        python -m spacy_discourse.training fit-topics training/model-last corpus/train.spacy
        training/model-final corpus/wikipedia/train.spacy
        corpus/textbooks/train.spacy corpus/textbooks/train.spacy
    deps: [training/model-last, corpus/wikipedia, corpus/textbooks]
    outputs: [training/model-final]

  - name: export
    help: Export the trained pipeline to int8 ONNX
    script:
      - >-
        python -m spacy_discourse.training export training/model-final corpus/train.spacy
        training/exported --held-out corpus/dev.spacy --int8-heads
    deps: [training/model-final, corpus/train.spacy, corpus/dev.spacy]
    outputs: [training/exported]

  - name: score
    help: Score the exported pipeline (without one, the bundled weights) from raw text
    script:
      - >-
        python -m spacy_discourse.training evaluate training/exported training/model-final
        corpus/${vars.split}.spacy metrics/${vars.split}.json
    deps: ["corpus/${vars.split}.spacy"]

  - name: package
    help: Build a wheel of the exported pipeline (without one, of the bundled weights)
    script:
      - >-
        python -m spacy_discourse.training package training/exported packages ${vars.name}
        ${vars.version} --card docs/models/en_discourse_sm.md

  - name: fit-teacher
    help: Train low-rank adapters of a base-size encoder, its heads and its topic classifier
    script:
      - >-
        python -m spacy train configs/gum.cfg --output training/teacher --gpu-id ${vars.gpu_id}
        --paths.output training/teacher --paths.terms corpus/terms.json
        --components.transformer.model.name "${vars.base}"
        --components.transformer.model.layers ${vars.base_layers}
        --components.transformer.model.rank 32 --corpora.train.repeats 6 --corpora.train.others
        '{"corpus/dialogues/train.spacy":2,"corpus/litbank/train.spacy":1,"corpus/gap/train.spacy":2}'
        --training.optimizer.learn_rate.total_steps ${vars.teacher_steps}
      - >-
        python -m spacy_discourse.training fit-topics training/teacher/model-last
        corpus/train.spacy training/teacher/model-final corpus/wikipedia/train.spacy
        corpus/textbooks/train.spacy corpus/textbooks/train.spacy --limit 7900
    deps: [configs/gum.cfg, corpus/train.spacy]
    outputs: [training/teacher/model-final]

  - name: store-teacher
    help: Replace the stored adapters and heads of en_discourse_trf by the trained ones
    script:
      - >-
        python -m spacy_discourse.training compact training/teacher/model-final
        pipelines/en_discourse_trf
    deps: [training/teacher/model-final]

  - name: assemble
    help: Put the stored adapters and heads of en_discourse_trf on their base model
    script:
      - >-
        python -m spacy_discourse.training assemble pipelines/en_discourse_trf training/trf
        "--base=${vars.base}"
    deps: [pipelines/en_discourse_trf]
    outputs: [training/trf]

  - name: package-trf
    help: Build the wheel of en_discourse_trf
    script:
      - >-
        python -m spacy_discourse.training package training/trf packages discourse_trf
        ${vars.version} --card docs/models/en_discourse_trf.md
    deps: [training/trf]

  - name: export-trf
    help: Export en_discourse_trf to ONNX, with the encoder as int8
    script:
      - >-
        python -m spacy_discourse.training export training/trf corpus/train.spacy
        training/trf-int8 --held-out corpus/dev.spacy
    deps: [training/trf, corpus/train.spacy, corpus/dev.spacy]
    outputs: [training/trf-int8]

  - name: label
    help: Let en_discourse_trf label raw prose of four genres
    script:
      - >-
        python -m spacy_discourse.training label training/trf-int8 assets "${vars.wikipedia}"
        corpus ${vars.passages}
    deps: [training/trf-int8]

  - name: fit-student
    help: Train the small pipeline further, on the model-labelled prose with some gold
    script:
      - >-
        python -m spacy train configs/gum.cfg --output training/student --gpu-id ${vars.gpu_id}
        --paths.output training/student --paths.terms corpus/terms.json
        --paths.start training/model-last --paths.train corpus/silver
        --components.transformer.model.name "${vars.encoder}"
        --components.transformer.model.layers ${vars.layers}
        --corpora.train.repeats 1 --corpora.train.others
        '{"corpus/train.spacy":2,"corpus/dialogues/train.spacy":2,"corpus/gap/train.spacy":1}'
        --training.optimizer.learn_rate.total_steps ${vars.distil_steps}
    deps: [training/model-last, corpus/silver]
    outputs: [training/student/model-last]

  - name: tune-student
    help: Tune it on gold alone, at a low rate
    script:
      - >-
        python -m spacy train configs/gum.cfg --output training/tuned --gpu-id ${vars.gpu_id}
        --paths.output training/tuned --paths.terms corpus/terms.json
        --paths.start training/student/model-last
        --components.transformer.model.name "${vars.encoder}"
        --components.transformer.model.layers ${vars.layers}
        --training.optimizer.learn_rate.rate 0.00004 --training.optimizer.learn_rate.warmup_steps 30
        --training.optimizer.learn_rate.total_steps ${vars.tune_steps}
    deps: [training/student/model-last]
    outputs: [training/tuned/model-last]

  - name: finish-student
    help: Train its topic classifier
    script:
      - >-
        python -m spacy_discourse.training fit-topics training/tuned/model-last corpus/train.spacy
        training/model-final corpus/wikipedia/train.spacy
        corpus/textbooks/train.spacy corpus/textbooks/train.spacy
    deps: [training/tuned/model-last, corpus/wikipedia, corpus/textbooks]
    outputs: [training/model-final]

  - name: convert-own
    help: Convert your own annotated files to DocBins
    script:
      - python -m spacy_discourse.training convert-own "${vars.annotations}" corpus/own ${vars.lang}

  - name: fit-own
    help: Train on them alone, with their labels and the layers that they have
    script:
      - >-
        python -m spacy train configs/gum.cfg --output training/own --gpu-id ${vars.gpu_id}
        --paths.output training/own --paths.start '"${vars.start}"' --nlp.lang '"${vars.lang}"'
        --paths.train corpus/own/train.spacy --paths.dev corpus/own/dev.spacy
        --components.transformer.model.name "${vars.encoder}"
        --components.transformer.model.layers ${vars.layers}
        --components.transformer.model.rank ${vars.rank}
        --corpora.train.repeats 1 --corpora.train.others {} --training.batcher.min_tokens 0
        --training.optimizer.learn_rate.total_steps ${vars.steps}
    deps: [configs/gum.cfg, corpus/own]
    outputs: [training/own/model-last]

  - name: export-own
    help: Export that pipeline to ONNX, and score it on your test documents
    script:
      - >-
        python -m spacy_discourse.training export training/own/model-last corpus/own/train.spacy
        training/own/exported --held-out corpus/own/dev.spacy
      - >-
        python -m spacy_discourse.training evaluate training/own/exported training/own/model-last
        corpus/own/test.spacy metrics/own.json
    deps: [training/own/model-last]
    outputs: [training/own/exported]

  - name: bundle
    help: Replace the weights that the package comes with by the exported ones
    script:
      - python -m spacy_discourse.training bundle training/exported
    deps: [training/exported]

  - name: lexicon
    help: Derive the lexicon of the rules again, and replace the one that the package comes with
    script:
      - >-
        python -m spacy_discourse.training lexicon ${vars.host} spacy_discourse/data/lexicons/en.json
        corpus/train.spacy corpus/litbank/train.spacy corpus/gap/train.spacy
    deps: [corpus/train.spacy]

  - name: mine
    help: Mine pairs of sentences and clauses that a cue labels, and remove the cue
    script:
      - >-
        python -m spacy_discourse.training mine "${vars.host}" "${vars.texts}" "${vars.cues}"
        "${vars.pairs_output}" ${vars.pairs}

  - name: learn-pairs
    help: Train and score Naive Bayes, Saito's method and boosted features on the mined pairs
    script:
      - >-
        python -m spacy_discourse.training learn-pairs "${vars.host}" "${vars.cues}"
        "${vars.pairs_output}" "--treebank=${vars.treebank}"
