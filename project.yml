title: spacy-discourse
description: >
  Train the five components on GUM, export them to int8 ONNX, score them and package them.
  Set a variable with, for example, `spacy project run train . --vars.steps 500`.

vars:
  # A folder that holds the corpus, as gum/ or gum.tar.xz. Empty: download it.
  corpora: ""
  gum_url: https://raw.githubusercontent.com/amir-zeldes/gum/72ce5ac14978a324c2fd18d49484e65292cbe316
  # true: train without the five genres whose texts are non-commercial.
  commercial: false
  encoder: sentence-transformers/all-MiniLM-L12-v2
  layers: 8
  steps: 1800
  gpu_id: -1
  split: test
  name: discourse_sm
  version: 0.1.0

workflows:
  train: [fetch, convert, fit]
  evaluate: [fetch, convert, score]
  all: [fetch, convert, fit, export, score, package]

commands:
  - name: fetch
    help: Get the GUM files that are missing, and verify every file's hash
    script:
      - >-
        python -m spacy_discourse.training fetch assets/gum.sha256 assets/gum ${vars.gum_url}
        "--local=${vars.corpora}"
    deps: [assets/gum.sha256]

  - name: convert
    help: Convert GUM to DocBins with gold annotations
    script:
      - python -m spacy_discourse.training convert assets/gum corpus ${vars.commercial}
    deps: [assets/gum]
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
    deps: [configs/gum.cfg, corpus/train.spacy, corpus/dev.spacy]
    outputs: [training/model-last]

  - name: export
    help: Export the trained pipeline to ONNX, with the encoder as int8
    script:
      - >-
        python -m spacy_discourse.training export training/model-last corpus/train.spacy
        training/exported
    deps: [training/model-last, corpus/train.spacy]
    outputs: [training/exported]

  - name: score
    help: Score the exported pipeline (without one, the bundled weights) from raw text
    script:
      - >-
        python -m spacy_discourse.training evaluate training/exported training/model-last
        corpus/${vars.split}.spacy metrics/${vars.split}.json
    deps: ["corpus/${vars.split}.spacy"]

  - name: package
    help: Build a wheel of the exported pipeline (without one, of the bundled weights)
    script:
      - >-
        python -m spacy_discourse.training package training/exported packages
        ${vars.name} ${vars.version}

  - name: bundle
    help: Replace the weights that the package comes with by the exported ones
    script:
      - python -m spacy_discourse.training bundle training/exported
    deps: [training/exported]
