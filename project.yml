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
  wikipedia_words: 6000000
  # true: train without the five genres whose texts are non-commercial.
  commercial: false
  encoder: sentence-transformers/all-MiniLM-L12-v2
  layers: 8
  steps: 2000
  gpu_id: -1
  split: test
  name: discourse_sm
  version: 0.2.0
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
    help: Export the trained pipeline to ONNX, with the encoder as int8
    script:
      - >-
        python -m spacy_discourse.training export training/model-final corpus/train.spacy
        training/exported
        --held-out corpus/dev.spacy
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
        ${vars.version}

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
