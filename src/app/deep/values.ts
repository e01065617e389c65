export { MOST_QUESTIONS, subQuestionsOf } from '../../workflows/deep/plan';
